//! Opens the window and shows a canvas in it, or says what the machine lacks.

use std::panic;
use std::sync::Arc;

use pixels::wgpu::{PresentMode, SurfaceError};
use pixels::{Pixels, ScalingMode, SurfaceTexture};
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Fullscreen, Window};

use super::settings::{SMALLEST_WINDOW, Settings};
use crate::render::Canvas;

/// A taller window shows an enlarged picture, since every pixel is drawn by the processor.
const TALLEST_CANVAS: u32 = 1200;

const DISPLAY_ADVICE: &str = if cfg!(target_os = "linux") {
    "Run this in a desktop session, where DISPLAY or WAYLAND_DISPLAY is set. X11 needs the packages \
     libxkbcommon-x11-0, libxcursor1 and libxi6; on a server, install xvfb and use xvfb-run."
} else {
    "Run this in a desktop session."
};
const GRAPHICS_ADVICE: &str = if cfg!(target_os = "linux") {
    "Install or update the graphics driver. On Debian and Ubuntu the packages mesa-vulkan-drivers and libvulkan1 \
     work even without a graphics card."
} else {
    "Install or update the graphics driver."
};

#[derive(Debug, thiserror::Error)]
pub enum WindowError {
    #[error("cannot open a window: {0}\n{DISPLAY_ADVICE}")]
    NoDisplay(String),
    #[error("cannot draw in the window: {0}\n{GRAPHICS_ADVICE}")]
    NoGraphics(String),
}

impl WindowError {
    pub(super) fn no_display(error: impl ToString) -> Self {
        let text = error.to_string();
        // winit starts with the place in its own source.
        let reason = text.strip_prefix("os error at ").and_then(|rest| rest.split_once(": "));
        Self::NoDisplay(reason.map_or(&*text, |(_, reason)| reason).to_owned())
    }

    fn no_graphics(error: impl ToString) -> Self {
        Self::NoGraphics(error.to_string())
    }
}

/// Connects to the desktop. winit panics when a library that it loads is missing, so that becomes an error too.
pub fn connect() -> Result<EventLoop<()>, WindowError> {
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let outcome = panic::catch_unwind(EventLoop::new);
    panic::set_hook(hook);
    outcome.map_err(|_| WindowError::no_display("a system library is missing"))?.map_err(WindowError::no_display)
}

pub struct Display {
    pub window: Arc<Window>,
    pixels: Pixels<'static>,
    canvas: Canvas,
    size: PhysicalSize<u32>,
    full_screen: bool,
    /// The size in the settings, which dragging the window's edge does not change.
    chosen_size: [u32; 2],
}

impl Display {
    pub fn open(event_loop: &ActiveEventLoop, title: &str, chosen_size: [u32; 2]) -> Result<Self, WindowError> {
        let size = LogicalSize::<u32>::from(chosen_size);
        let attributes = Window::default_attributes()
            .with_title(title)
            .with_inner_size(size)
            .with_min_inner_size(LogicalSize::<u32>::from(SMALLEST_WINDOW));
        let window = Arc::new(event_loop.create_window(attributes).map_err(WindowError::no_display)?);
        // The first draw gives everything the window's size.
        let surface = SurfaceTexture::new(size.width, size.height, window.clone());
        let mut pixels = Pixels::new(1, 1, surface).map_err(WindowError::no_graphics)?;
        pixels.set_scaling_mode(ScalingMode::Fill);
        Ok(Self {
            window,
            pixels,
            canvas: Canvas::default(),
            size: PhysicalSize::default(),
            full_screen: false,
            chosen_size,
        })
    }

    pub fn apply(&mut self, settings: &Settings) {
        let Settings { window_size, full_screen, vertical_sync, .. } = *settings;
        // pixels queues two frames for vertical sync, and has no way to ask for fewer.
        let mode = if vertical_sync { PresentMode::AutoVsync } else { PresentMode::AutoNoVsync };
        if self.pixels.present_mode() != mode {
            self.pixels.set_present_mode(mode);
        }
        if std::mem::replace(&mut self.chosen_size, window_size) != window_size {
            // The next draw finds out what size the desktop allowed.
            let _ = self.window.request_inner_size(LogicalSize::<u32>::from(window_size));
        }
        if std::mem::replace(&mut self.full_screen, full_screen) != full_screen {
            self.window.set_fullscreen(full_screen.then_some(Fullscreen::Borderless(None)));
            self.window.set_cursor_visible(!full_screen);
        }
    }

    pub fn show(&mut self, draw: impl FnOnce(&mut Canvas)) -> Result<(), WindowError> {
        let size = self.window.inner_size();
        if size.width == 0 || size.height == 0 {
            return Ok(());
        }
        if size != self.size {
            self.resize(size).map_err(WindowError::no_graphics)?;
        }
        draw(&mut self.canvas);
        self.pixels.frame_mut().copy_from_slice(self.canvas.rgba());
        self.window.pre_present_notify();
        match self.pixels.render() {
            // A window that is hidden or changing size only misses a picture.
            Err(pixels::Error::Surface(SurfaceError::Outdated | SurfaceError::Lost | SurfaceError::Timeout)) => Ok(()),
            outcome => outcome.map_err(WindowError::no_graphics),
        }
    }

    fn resize(&mut self, size: PhysicalSize<u32>) -> Result<(), pixels::TextureError> {
        self.size = size;
        let divisor = size.height.div_ceil(TALLEST_CANVAS);
        self.canvas.resize((size.width / divisor) as usize, (size.height / divisor) as usize);
        let [width, height] = self.canvas.size();
        self.pixels.resize_surface(size.width, size.height)?;
        self.pixels.resize_buffer(width as u32, height as u32)
    }
}
