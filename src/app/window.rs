//! The event loop: events go to the controls, due ticks to the top screen, and its picture to the display.

use std::time::Instant;

use gilrs::{EventType, Gilrs};
use winit::application::ApplicationHandler;
use winit::event::{KeyEvent, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::keyboard::{KeyCode, ModifiersState, PhysicalKey};
use winit::window::WindowId;

use super::clock::Clock;
use super::display::{self, Display, WindowError};
use super::input::{Controls, Event};
use super::rumble::Motors;
use super::screen::{Options, Screen, Shell};
use crate::audio::Mixer;

/// Opens the window and runs `first`, until every screen has left or the window is closed.
pub fn run(options: Options, first: Box<dyn Screen>) -> Result<(), WindowError> {
    let event_loop = display::connect()?;
    let mut app = App {
        screens: vec![first],
        shell: Shell { bindings: options.bindings.clone(), full_screen: options.full_screen, ..Shell::default() },
        options,
        display: None,
        gilrs: None,
        motors: Motors::default(),
        controls: Controls::default(),
        modifiers: ModifiersState::empty(),
        clock: Clock::new(Instant::now()),
        outcome: Ok(()),
    };
    event_loop.run_app(&mut app).map_err(WindowError::no_display)?;
    app.outcome
}

struct App {
    screens: Vec<Box<dyn Screen>>,
    shell: Shell,
    options: Options,
    display: Option<Display>,
    /// `None` where the system offers no pads at all.
    gilrs: Option<Gilrs>,
    motors: Motors,
    controls: Controls,
    modifiers: ModifiersState,
    clock: Clock,
    outcome: Result<(), WindowError>,
}

impl App {
    /// Sound and pads come after the window, so that a failure to open it is the only thing said.
    fn open(&mut self, event_loop: &ActiveEventLoop) -> Result<(), WindowError> {
        self.display = Some(Display::open(event_loop, &self.options)?);
        self.shell.mixer = Mixer::new(Default::default()).ok();
        if self.shell.mixer.is_none() {
            eprintln!("statedef: there is no sound device, so the game is silent");
        }
        self.gilrs = Gilrs::new().ok();
        for (id, _) in self.gilrs.iter().flat_map(Gilrs::gamepads) {
            self.controls.pad(id.into(), EventType::Connected, &self.shell.bindings);
        }
        self.clock = Clock::new(Instant::now());
        Ok(())
    }

    fn key(&mut self, event: &KeyEvent) {
        let PhysicalKey::Code(code) = event.physical_key else { return };
        if !event.state.is_pressed() {
            self.controls.key_up(code, &self.shell.bindings);
        } else if code == KeyCode::F11 || (code == KeyCode::Enter && self.modifiers.alt_key()) {
            self.shell.full_screen ^= !event.repeat;
        } else {
            let (control, shift) = (self.modifiers.control_key(), self.modifiers.shift_key());
            self.controls.key_down(code, &self.shell.bindings);
            self.controls.report(Event::Key { code, repeat: event.repeat, control, shift });
            let typed = event.text.iter().flat_map(|text| text.chars());
            for letter in typed.filter(|letter| !control && !letter.is_control()) {
                self.controls.report(Event::Text(letter));
            }
        }
    }

    fn tick(&mut self) {
        while let Some(event) = self.gilrs.as_mut().and_then(Gilrs::next_event) {
            self.controls.pad(event.id.into(), event.event, &self.shell.bindings);
        }
        let Some(screen) = self.screens.last_mut() else { return };
        screen.tick(self.controls.tick(&self.shell.bindings), &mut self.shell).apply(&mut self.screens);
        for rumble in self.shell.rumbles.drain(..) {
            if let Some(gilrs) = &mut self.gilrs {
                self.motors.start(rumble, gilrs, &self.controls.pads);
            }
        }
    }

    fn draw(&mut self) -> Result<(), WindowError> {
        let (Some(display), Some(screen)) = (&mut self.display, self.screens.last_mut()) else { return Ok(()) };
        display.show(|canvas| screen.draw(canvas))
    }

    fn stop_on(&mut self, outcome: Result<(), WindowError>) {
        if outcome.is_err() {
            self.outcome = outcome;
            self.screens.clear();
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
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.screens.clear(),
            WindowEvent::Focused(false) => self.controls.lose_focus(),
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            // A synthetic press is of a key that went down in another window.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => self.key(&event),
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
            display.set_full_screen(self.shell.full_screen);
            display.window.request_redraw();
        }
        event_loop.set_control_flow(ControlFlow::WaitUntil(self.clock.next_tick()));
        if self.screens.is_empty() {
            event_loop.exit();
        }
    }

    /// The surface must go while the connection to the desktop is still there.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.display = None;
    }
}
