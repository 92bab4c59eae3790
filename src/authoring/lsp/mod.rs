//! A language server. `server.rs` and `wire.rs` know the protocol; the rest answers questions about a character.

mod analysis;
mod completion;
mod context;
mod hover;
mod mentions;
mod outline;
mod positions;
mod server;
mod wire;
mod workspace;

use std::io::{self, BufRead, Write};
use std::sync::mpsc;

pub use self::server::Server;

/// How many messages may wait while one is answered.
const BACKLOG: usize = 64;

/// Serves until the editor says `exit` or hangs up, and says whether it had asked for a shutdown first.
pub fn serve(mut input: impl BufRead + Send + 'static, mut output: impl Write) -> io::Result<bool> {
    let (sender, messages) = mpsc::sync_channel(BACKLOG);
    std::thread::spawn(move || {
        std::iter::from_fn(|| wire::read(&mut input)).try_for_each(|message| sender.send(message))
    });
    let mut server = Server::default();
    while let Ok(first) = messages.recv() {
        // All that has come is taken first, so that fast typing is checked once.
        for message in [first].into_iter().chain(messages.try_iter().take(BACKLOG)) {
            server.receive(&message);
            server.outbox.drain(..).try_for_each(|message| wire::write(&mut output, &message))?;
            if server.has_exited {
                return Ok(server.is_shut_down);
            }
        }
        server.publish();
        server.outbox.drain(..).try_for_each(|message| wire::write(&mut output, &message))?;
    }
    Ok(server.is_shut_down)
}
