//! The files and backgrounds that a motif or a storyboard names. What cannot be used is a warning.

use std::collections::HashMap;
use std::sync::Arc;

use super::Purpose;
use crate::audio::{Music, Sounds};
use crate::content::game_folder::GameFolder;
use crate::content::place::Place;
use crate::content::search::Referrer;
use crate::format::def::localcoord;
use crate::format::problem::{LoadError, Problem};
use crate::format::sff::{Owner, SpriteFile};
use crate::format::text::{Section, section};
use crate::format::{air, background};
use crate::render::{Font, Kit, Scenery};

pub struct Supplies<'a> {
    pub file: Referrer<'a>,
    pub sections: &'a [Section<'a>],
    pub kit: Arc<Kit>,
    pub sounds: Arc<Sounds>,
    pub problems: Vec<Problem>,
    /// By their places, since backgrounds often share one.
    sprite_files: HashMap<String, Arc<SpriteFile>>,
}

impl<'a> Supplies<'a> {
    /// `title` is of the section that names the files. Nothing can be shown if the sprites that it names are unusable.
    pub fn load(
        file: Referrer<'a>,
        sections: &'a [Section<'a>],
        title: &str,
        purpose: Purpose,
    ) -> Result<Self, LoadError> {
        let (kit, sounds, problems, sprite_files) = Default::default();
        let mut own = Self { file, sections, kit, sounds, problems, sprite_files };
        let (files, localcoord) =
            (section(sections, title), localcoord(section(sections, "info")).map(|side| side as f32));
        own.kit = Arc::new(Kit {
            sprites: own.sprites(files).transpose()?.unwrap_or_default(),
            fonts: std::array::from_fn(|number| {
                let key = format!("font{number}");
                let font = own
                    .read(files, &key, Font::load)
                    .map(|font| font.with_height(files.number(&format!("{key}.height"))));
                let is_lent = font.is_none() && files.text(&key).is_some() && purpose == Purpose::Play;
                if is_lent { bundled_font().ok().map(|font| font.zoomed(localcoord[1] / 240.0)) } else { font }
            }),
            actions: air::by_number(file.text, sections, &mut own.problems),
            localcoord,
        });
        own.sounds = own.read(files, "snd", Sounds::load).unwrap_or_default().into();
        Ok(own)
    }

    /// The file that a key names, unless it names none or that cannot be read.
    pub fn read<T>(
        &mut self,
        section: &Section,
        key: &str,
        read: impl FnOnce(&Place) -> Result<T, LoadError>,
    ) -> Option<T> {
        let outcome = try_read(self.file, section, key, read)?;
        outcome.map_err(|error| self.problems.push(error.into_warning("missing-file"))).ok()
    }

    fn sprites(&mut self, section: &Section) -> Option<Result<Arc<SpriteFile>, LoadError>> {
        let (known, is_on_disk) = (&mut self.sprite_files, self.file.place.disk_path().is_some());
        try_read(self.file, section, "spr", |place| match known.get(&place.to_string()) {
            // The bundled file of that name has other pictures under the same numbers.
            _ if is_on_disk && place.disk_path().is_none() => Err(LoadError::in_file(place.name(), "cannot be found")),
            Some(sprites) => Ok(sprites.clone()),
            None => {
                Ok(known.entry(place.to_string()).insert_entry(place.read_sprites(Owner::Other)?.into()).get().clone())
            }
        })
    }

    /// `key` is such as `title.bgm`.
    pub fn music(&mut self, section: &Section, key: &str, repeats: bool) -> Option<Music> {
        self.read(section, key, |place| Ok(Music::with_settings(place.clone(), section, &format!("{key}."), repeats)))
    }

    /// `name` is such as `TitleBG`.
    pub fn scenery(&mut self, name: &str) -> Scenery {
        let sprites = self.sprites(section(self.sections, &format!("{name}def")));
        let sprites = sprites
            .and_then(|sprites| sprites.map_err(|error| self.problems.push(error.into_warning("missing-file"))).ok());
        let actions = self.kit.actions.clone();
        let background = background::parse_named(self.file.text, self.sections, name, actions, &mut self.problems);
        Scenery::new(background, sprites.unwrap_or_else(|| self.kit.sprites.clone()))
    }
}

/// An error is put at the key's line.
fn try_read<T>(
    file: Referrer,
    section: &Section,
    key: &str,
    read: impl FnOnce(&Place) -> Result<T, LoadError>,
) -> Option<Result<T, LoadError>> {
    let location = file.text.locate(section.entry(key)?.value_span);
    let place = file.named(section, key)?;
    Some(place.and_then(|place| read(&place).map_err(|error| LoadError::at(location, error.to_string()))))
}

pub fn bundled_font() -> Result<Font, LoadError> {
    Font::load(&GameFolder::default().data_file("font/small.def")?)
}
