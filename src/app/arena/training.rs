//! Training: a round that never ends, against a dummy.

use std::sync::Arc;

use super::dummy::{Behaviour, Dummy, Guard};
use super::meters::Meters;
use super::timeline::{Moment, Timeline};
use crate::app::Shell;
use crate::app::intent::Shortcut;
use crate::app::menus::cpu_level_row;
use crate::app::ui::{Form, Hint, Ink, Painter, Pen};
use crate::fight::Inputs;
use crate::fight::round::Phase;
use crate::fight::world::setup::Setup;
use crate::fight::world::slot::Slot;
use crate::format::cmd::Keys;
use crate::script::words::MoveType;

/// An intro that lasts longer is left to play in the window.
const LONGEST_INTRO: u32 = 1200;
/// How long "Fight!" stays on the screen after the fighters have control.
const FIGHT_CALL_TICKS: i32 = 30;
/// Life and power are refilled once everyone has been idle for this long.
const REFILL_TICKS: u32 = 30;

pub struct Training {
    pub dummy: Dummy,
    refills_life: bool,
    pub refills_power: bool,
    shows_history: bool,
    shows_figures: bool,
    idle_ticks: u32,
    /// The position to return to, and the inputs that led to it.
    saved: (Moment, Vec<Inputs>),
}

impl Training {
    pub fn begin(timeline: &mut Timeline) -> Self {
        Self {
            dummy: Dummy::default(),
            refills_life: true,
            refills_power: true,
            shows_history: true,
            shows_figures: true,
            idle_ticks: REFILL_TICKS,
            saved: skip_intro(timeline),
        }
    }

    pub fn restart(&mut self, timeline: &mut Timeline) {
        self.saved = skip_intro(timeline);
        self.dummy.rewind();
    }

    /// Call it before each tick with each player's keys. It gives each side's.
    pub fn prepare(&mut self, timeline: &mut Timeline, keys: [Keys; 2]) -> [Keys; 2] {
        let world = timeline.edit();
        let is_idle = world.actors[..2].iter().all(|player| player.move_type == MoveType::Idle);
        self.idle_ticks = if is_idle { self.idle_ticks.saturating_add(1) } else { 0 };
        let is_due = self.idle_ticks >= REFILL_TICKS;
        for slot in [Slot::P1, Slot::P2] {
            let player = &mut world.actors[slot];
            if self.refills_life && player.alive {
                // A long combo must not end the round.
                let least = (player.life_max / 4).max(player.get_hit.damage.saturating_add(1));
                player.life = if is_due { player.life_max } else { player.life.max(least) };
            }
            if self.refills_power && is_due {
                world.set_power(slot, i32::MAX);
            }
        }
        self.dummy.keys(timeline.fight(), keys)
    }

    pub fn use_tool(&mut self, shortcut: Shortcut, timeline: &mut Timeline, shell: &mut Shell) {
        match shortcut {
            Shortcut::SavePosition => {
                self.saved = (timeline.moment(), timeline.inputs.clone());
                shell.notices.tell("Position saved");
            }
            Shortcut::RestorePosition => {
                timeline.restore(&self.saved.0, &self.saved.1);
                self.dummy.rewind();
            }
            Shortcut::RecordDummy => self.dummy.toggle_recording(),
            _ => {}
        }
        self.seat_cpu(timeline, shell.settings.cpu_level);
    }

    /// Hands the dummy to the CPU, or takes it back.
    pub fn seat_cpu(&self, timeline: &mut Timeline, cpu_level: u32) {
        let level = if self.dummy.behaviour == Behaviour::Cpu { cpu_level as i32 } else { 0 };
        let (setup, dummy) = (&timeline.fight().setup, timeline.fight().world.actors[1].entrant);
        if setup.entrants[dummy].ai_level != level {
            let mut setup = Setup::clone(setup);
            setup.entrants[dummy].ai_level = level;
            timeline.rebind(Arc::new(setup));
        }
    }

    /// The rows of its page of the pause menu. Gives the tool that was chosen.
    pub fn settings(&mut self, form: &mut Form, cpu_level: &mut u32) -> Option<Shortcut> {
        let behaviours = [
            (Behaviour::Stand, "Stands"),
            (Behaviour::Crouch, "Crouches"),
            (Behaviour::Jump, "Jumps"),
            (Behaviour::PlayBack, "Plays back"),
            (Behaviour::Cpu, "CPU"),
            (Behaviour::SecondPlayer, "Player 2"),
        ];
        form.choice(["Dummy", "What the dummy does"], &mut self.dummy.behaviour, &behaviours);
        if self.dummy.behaviour == Behaviour::Cpu {
            cpu_level_row(form, cpu_level);
        } else {
            let guards = [(Guard::Never, "Never"), (Guard::Always, "Always"), (Guard::AfterHit, "After a hit")];
            form.choice(["Guard", "Guarding after a hit shows what is a true combo"], &mut self.dummy.guard, &guards);
        }
        form.switch(["Refill life", "After each combo"], &mut self.refills_life);
        form.switch(["Refill power", "After each move"], &mut self.refills_power);
        form.switch(["Input history", "Your keys, and the ticks that each was held"], &mut self.shows_history);
        form.switch(["Attack data", "Damage, combo and frame advantage"], &mut self.shows_figures);
        let record = if self.dummy.is_recording { "Stop recording" } else { "Record the dummy" };
        let tools = [
            (Shortcut::RecordDummy, record, "Control it for up to ten seconds; it repeats that", "F6 / R3"),
            (Shortcut::SavePosition, "Save position", "Remember this moment", "F3 / L2"),
            (Shortcut::RestorePosition, "Restore position", "Return to the saved moment, or to the start", "F4 / L1"),
        ];
        form.entries(tools)
    }

    /// The read-out takes the sides of the screen, so then the panels move to the middle.
    pub fn draw(&self, meters: &Meters, is_crowded: bool, painter: &mut Painter) {
        if self.shows_history {
            meters.draw_history(is_crowded, painter);
        }
        if self.shows_figures {
            meters.draw_figures(is_crowded, painter);
        }
        if self.dummy.is_recording {
            let ink = if painter.blinks(40) { Ink::Red } else { Ink::White };
            let text = format!("Recording: {} stops", Hint::Fixed("F6", "R3").name(painter.shell));
            painter.text(&text, [0.0, 40.0], Pen::SMALL.centred().ink(ink));
        }
    }
}

/// Plays until "Fight!" has left the screen.
fn skip_intro(timeline: &mut Timeline) -> (Moment, Vec<Inputs>) {
    for _ in 0..LONGEST_INTRO {
        let round = &timeline.fight().world.round;
        if round.phase == Phase::Fighting && round.phase_ticks > FIGHT_CALL_TICKS {
            break;
        }
        timeline.step(Inputs::default());
    }
    timeline.notes.meters = Meters::default();
    (timeline.moment(), timeline.inputs.clone())
}
