//! The event loop: events go to the controls, due ticks to the top screen, and its picture to the display.

use std::time::Instant;

use gilrs::ev::filter::{Filter, axis_dpad_to_button};
use gilrs::{EventType, Gilrs, GilrsBuilder};
use winit::application::ApplicationHandler;
use winit::event::{KeyEvent, MouseButton, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::keyboard::{KeyCode, ModifiersState, PhysicalKey};
use winit::window::WindowId;

use super::clock::Clock;
use super::display::{self, Display, WindowError};
use super::input::Event;
use super::pads::mend_half_axes;
use super::rumble::Motors;
use super::screen::{Screen, Stack};
use super::shell::Shell;
use super::speaker::Speaker;

/// Opens the window and runs `first`, until every screen has left or the window is closed.
pub fn run(shell: Shell, first: Box<dyn Screen>) -> Result<(), WindowError> {
    let event_loop = display::connect()?;
    let mut app = App {
        stack: Stack::new(shell, first),
        display: None,
        gilrs: None,
        motors: Motors::default(),
        speaker: Speaker::default(),
        modifiers: ModifiersState::empty(),
        has_focus: false,
        clock: Clock::new(Instant::now()),
        outcome: Ok(()),
    };
    let ended = event_loop.run_app(&mut app).map_err(WindowError::no_display);
    app.stack.close();
    ended.and(app.outcome)
}

struct App {
    stack: Stack,
    display: Option<Display>,
    /// `None` where the system offers no pads at all.
    gilrs: Option<Gilrs>,
    motors: Motors,
    speaker: Speaker,
    modifiers: ModifiersState,
    has_focus: bool,
    clock: Clock,
    outcome: Result<(), WindowError>,
}

impl App {
    /// Sound and pads come after the window, so that a failure to open it is the only thing said.
    fn open(&mut self, event_loop: &ActiveEventLoop) -> Result<(), WindowError> {
        let Stack { shell, controls, .. } = &mut self.stack;
        self.display = Some(Display::open(event_loop, &shell.name, shell.settings.window_size)?);
        self.speaker.open(shell);
        // gilrs's own dead zone would swallow the first push on a halved axis.
        let unfiltered = || GilrsBuilder::new().with_default_filters(false).set_update_state(false).build().ok();
        self.gilrs = shell.devices.pads.then(unfiltered).flatten();
        for (id, _) in self.gilrs.iter().flat_map(Gilrs::gamepads) {
            controls.pad(id.into(), EventType::Connected, &shell.settings.controls);
        }
        self.clock = Clock::new(Instant::now());
        Ok(())
    }

    fn key(&mut self, event: &KeyEvent) {
        let PhysicalKey::Code(code) = event.physical_key else { return };
        let Stack { shell: Shell { settings, .. }, controls, .. } = &mut self.stack;
        if !event.state.is_pressed() {
            controls.key_up(code, &settings.controls);
        } else if code == KeyCode::F11 || (code == KeyCode::Enter && self.modifiers.alt_key()) {
            settings.full_screen ^= !event.repeat;
        } else {
            controls.key_down(code, &settings.controls);
            controls.report(Event::Key { code, repeat: event.repeat });
            let typed = event.text.iter().flat_map(|text| text.chars());
            for letter in typed.filter(|letter| !self.modifiers.control_key() && !letter.is_control()) {
                controls.report(Event::Text(letter));
            }
        }
    }

    fn tick(&mut self) {
        let stack = &mut self.stack;
        while let Some(gilrs) = &mut self.gilrs
            && let Some(event) = gilrs.next_event().filter_ev(&axis_dpad_to_button, gilrs)
        {
            gilrs.update(&event);
            let mended = mend_half_axes(event.event, |button| gilrs.gamepad(event.id).button_code(button).is_some());
            stack.controls.pad(event.id.into(), mended, &stack.shell.settings.controls);
        }
        self.speaker.tick(&mut stack.shell);
        stack.tick();
        for rumble in stack.shell.rumbles.drain(..) {
            if let Some(gilrs) = &mut self.gilrs {
                self.motors.start(rumble, gilrs, &stack.controls.pads);
            }
        }
    }

    fn draw(&mut self) -> Result<(), WindowError> {
        self.display.as_mut().map_or(Ok(()), |display| display.show(|canvas| self.stack.draw(canvas)))
    }

    fn stop_on(&mut self, outcome: Result<(), WindowError>) {
        if outcome.is_err() {
            self.outcome = outcome;
            self.stack.close();
        }
    }
}

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.display.is_none() {
            let outcome = self.open(event_loop);
            self.stop_on(outcome);
        }
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.stack.close(),
            // A new window is told that it has no focus before it is given it, which must not pause the match.
            WindowEvent::Focused(has_focus) => {
                let had_focus = std::mem::replace(&mut self.has_focus, has_focus);
                if had_focus && !has_focus {
                    self.stack.controls.lose_focus();
                }
            }
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            // A synthetic press is of a key that went down in another window.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => self.key(&event),
            WindowEvent::CursorMoved { position, .. } => {
                if let Some(size) = self.display.as_ref().map(|display| display.window.inner_size()) {
                    self.stack
                        .controls
                        .point([position.x as f32 / size.width as f32, position.y as f32 / size.height as f32]);
                }
            }
            WindowEvent::MouseInput { state, button: MouseButton::Left, .. } => {
                self.stack.controls.click(state.is_pressed())
            }
            WindowEvent::RedrawRequested => {
                let outcome = self.draw();
                self.stop_on(outcome);
            }
            _ => {}
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let due = self.clock.take_due(Instant::now());
        (0..due).for_each(|_| self.tick());
        if let Some(display) = self.display.as_mut().filter(|_| due > 0) {
            display.apply(&self.stack.shell.settings);
            display.window.request_redraw();
        }
        event_loop.set_control_flow(ControlFlow::WaitUntil(self.clock.next_tick()));
        if self.stack.top().is_none() {
            event_loop.exit();
        }
    }

    /// The surface must go while the connection to the desktop is still there.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.display = None;
    }
}
