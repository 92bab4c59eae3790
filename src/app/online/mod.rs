//! The Online page, which leads to a `Lounge`. Nothing listens until the player hosts.

mod lounge;
mod ring;

pub use self::lounge::Lounge;
use super::menus::Search;
use super::ui::{Hint, Ink, Menu, Painter, Pen};
use super::{Flow, Input, Screen, Shell};
use crate::online::{Catalogue, LONGEST_DELAY, Network, PORT, Party, Role};

/// How much of a line fits beside its label.
const SHOWN_LETTERS: usize = 28;

pub struct Online {
    menu: Menu,
    /// The host's address, the port to host on, and the password.
    lines: [Search; 3],
}

impl Online {
    pub fn new(shell: &Shell) -> Self {
        Self { menu: Menu::default(), lines: [&shell.settings.last_host, &PORT.to_string(), ""].map(Search::exact) }
    }

    fn meet(&self, role: Role, shell: &mut Shell) -> Result<Lounge, String> {
        let [address, port, password] = self.lines.each_ref().map(|line| &*line.text);
        if role != Role::Host && address.trim().is_empty() {
            return Err("Type the host's address first".into());
        }
        let mut game = shell.game.clone();
        shell.settings.apply_to(&mut game);
        let catalogue = Catalogue::new(game).map_err(|error| error.to_string())?;
        let network = Network::open(role, if role == Role::Host { port } else { address }, password)?;
        shell.settings.last_host = address.into();
        Ok(Lounge::new(Party::new(network, catalogue, shell.settings.input_delay), None, None, 0, None))
    }
}

impl Screen for Online {
    fn tick(&mut self, input: &Input, shell: &mut Shell) -> Flow {
        let is_typing = self.lines.iter_mut().any(|line| line.is_open && line.tick(input, shell.uses_pad));
        let mut form = self.menu.begin(input.action().filter(|_| !is_typing));
        let role = form.entries([
            (Role::Host, "Host", "Wait for a guest, with your rules and your stage", "..."),
            (Role::Guest, "Join", "Play the host at the address below", "..."),
            (Role::Spectator, "Spectate", "Watch the matches at the address below", "..."),
        ]);
        let texts = [
            ["Host's address", "To join or spectate: 192.168.1.20, or name:port"],
            ["Port to host on", "UDP. Behind a router, forward it to this machine"],
            ["Password", "Everyone must give the same. It may be empty"],
        ];
        for (line, [label, help]) in self.lines.iter_mut().zip(texts) {
            let hidden = line.text.chars().count().saturating_sub(SHOWN_LETTERS);
            let shown = line.text.chars().skip(hidden).chain(line.is_open.then_some('_'));
            line.is_open |= form.entry(label, help, shown.collect::<String>());
        }
        let delays: Vec<_> = [None].into_iter().chain((0..=LONGEST_DELAY).map(Some)).collect();
        let name = |delay: Option<u32>| delay.map_or("Automatic".into(), |ticks| format!("{ticks}"));
        let texts = ["Input delay", "In ticks. More of it makes rollbacks shorter"];
        form.dial(texts, &mut shell.settings.input_delay, &delays, name);
        if form.button("Back", "") | form.finish(shell) {
            return Flow::Leave;
        }
        let Some(lounge) = role.map(|role| self.meet(role, shell)) else { return Flow::Stay };
        shell.check(lounge).map_or(Flow::Stay, Flow::open)
    }

    fn draw(&mut self, painter: &mut Painter) {
        painter.page("ONLINE");
        if !self.lines.iter().any(|line| line.is_open) {
            return self.menu.draw_page(painter, 280.0);
        }
        self.menu.draw(painter, super::ui::Area::around(0.0, 64.0, 280.0, 177.0));
        painter.text_within(self.menu.help(), [0.0, 214.0], 312.0, Pen::SMALL.centred().ink(Ink::Cyan));
        match painter.shell.uses_pad {
            true => painter.hints(&[
                (Hint::Fixed("", "Up Down"), "Letter"),
                (Hint::SIDEWAYS, "Erase, add"),
                (Hint::CONFIRM, "Done"),
            ]),
            false => painter.hints(&[(Hint::Fixed("Enter", ""), "Done"), (Hint::Fixed("Esc", ""), "Clear")]),
        }
    }
}
