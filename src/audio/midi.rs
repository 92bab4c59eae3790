//! Plays a MIDI file with a sound font of the user's or the system's. None comes with statedef.

use std::sync::Arc;

use kira::Frame;
use rustysynth::{MidiFile, MidiFileSequencer, SoundFont, Synthesizer, SynthesizerSettings};

use super::recording::{frame, guarded};
use super::stream::Frames;
use crate::content::place::Place;
use crate::format::problem::LoadError;

pub const SIGNATURE: &[u8] = b"MThd";
pub const SAMPLE_RATE: u32 = 44_100;
const VARIABLE: &str = "STATEDEF_SOUND_FONT";
/// Where Linux distributions put them.
const SYSTEM_FOLDERS: [&str; 2] = ["/usr/share/sounds/sf2", "/usr/share/soundfonts"];
const PIECE_FRAMES: usize = 256;

pub fn play(place: &Place, file: &[u8], repeats: bool) -> Result<Frames, LoadError> {
    let font = sound_font(place).ok_or_else(|| {
        let advice = format!("put a General MIDI .sf2 file beside it, or name one in {VARIABLE}");
        LoadError::in_file(place, format!("is MIDI music, which needs a sound font: {advice}"))
    })?;
    play_with(&font, place, file, repeats)
}

fn play_with(font: &Place, place: &Place, mut file: &[u8], repeats: bool) -> Result<Frames, LoadError> {
    let song = guarded(|| MidiFile::new(&mut file).ok()).ok_or_else(|| LoadError::in_file(place, "is damaged MIDI"))?;
    let (bytes, settings) = (font.read()?, SynthesizerSettings::new(SAMPLE_RATE as i32));
    let synthesizer = guarded(|| Synthesizer::new(&Arc::new(SoundFont::new(&mut &bytes[..]).ok()?), &settings).ok());
    let mut sequencer =
        MidiFileSequencer::new(synthesizer.ok_or_else(|| LoadError::in_file(font, "is not a SoundFont 2 file"))?);
    sequencer.play(&Arc::new(song), repeats);
    let mut piece = move || -> [Frame; PIECE_FRAMES] {
        let [mut left, mut right] = [[0.0; PIECE_FRAMES]; 2];
        sequencer.render(&mut left, &mut right);
        std::array::from_fn(|index| frame([left[index], right[index]]))
    };
    Ok(Box::new(std::iter::from_fn(move || guarded(|| Some(piece()))).fuse().flatten()))
}

/// The one that the user names, or else the first beside the music, in its game's `sound` folder or on the system.
fn sound_font(music: &Place) -> Option<Place> {
    let named = std::env::var_os(VARIABLE).filter(|name| !name.is_empty()).map(Place::on_disk);
    let folders = [Some(music.parent()), music.parent().parent().find("sound")].into_iter().flatten();
    let files = folders.chain(SYSTEM_FOLDERS.map(Place::on_disk)).flat_map(|folder| folder.children());
    named.or_else(|| files.into_iter().find(|file| file.has_extension("sf2")))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::samples;

    /// The peak of each quarter of a second.
    fn peaks(font: &[u8], song: &[u8], repeats: bool) -> Result<[bool; 8], LoadError> {
        let folder = Place::on_disk("game").with_files(&[("a.mid", song), ("a.sf2", font)]);
        let [place, font] = ["a.mid", "a.sf2"].map(|name| folder.find(name).unwrap());
        let mut frames = play_with(&font, &place, song, repeats)?;
        let quarter = SAMPLE_RATE as usize / 4;
        Ok([(); 8].map(|()| frames.by_ref().take(quarter).last().is_some_and(|frame| frame.left.abs() > 0.001)))
    }

    #[test]
    fn a_note_is_heard_for_its_length_and_again_when_the_song_repeats() {
        let heard = |repeats| peaks(&samples::sound_font(), &samples::song(), repeats).unwrap().map(u8::from);
        assert_eq!([heard(false), heard(true)], [[1, 0, 0, 0, 0, 0, 0, 0], [1, 0, 0, 0, 1, 0, 0, 0]]);
    }

    #[test]
    fn a_damaged_song_or_font_is_named() {
        let (font, song) = (samples::sound_font(), samples::song());
        assert!(peaks(&font, &song[..20], true).unwrap_err().to_string().ends_with("a.mid: is damaged MIDI"));
        assert!(peaks(&song, &song, true).unwrap_err().to_string().ends_with("a.sf2: is not a SoundFont 2 file"));
    }
}
