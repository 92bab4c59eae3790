//! Hands a file's bytes to its format, within that format's limit.

use super::place::Place;
use super::search::Referrer;
use crate::format::act;
use crate::format::document::{Document, MAX_TOML};
use crate::format::fnt::{self, FontFile};
use crate::format::image::Palette;
use crate::format::problem::LoadError;
use crate::format::sff::{Owner, SpriteFile};
use crate::format::snd::SoundFile;
use crate::format::text::{MAX_TEXT, Text};

impl Place {
    pub fn read_text(&self) -> Result<Text, LoadError> {
        Text::within_limit(self.to_string(), self.read_within(MAX_TEXT)?)
    }

    pub fn read_document(&self) -> Result<Document, LoadError> {
        Document::within_limit(&self.to_string(), &self.read_within(MAX_TOML)?)
    }

    pub fn read_sprites(&self, owner: Owner) -> Result<SpriteFile, LoadError> {
        SpriteFile::parse(self.read()?, owner).map_err(|message| LoadError::in_file(self, message))
    }

    pub fn read_palette(&self) -> Result<Palette, LoadError> {
        let too_short = || LoadError::in_file(self, format!("a palette needs {} bytes", act::BYTES));
        act::parse(&self.read()?).ok_or_else(too_short)
    }

    pub fn read_sounds(&self) -> Result<SoundFile, LoadError> {
        SoundFile::parse(self.read()?).ok_or_else(|| LoadError::in_file(self, "not a sound (SND) file"))
    }

    pub fn read_font(&self) -> Result<FontFile, LoadError> {
        let bytes = self.read()?;
        if bytes.starts_with(fnt::SIGNATURE) {
            return FontFile::version1(&bytes).map_err(|message| LoadError::in_file(self, message));
        }
        let text = self.read_text()?;
        FontFile::described(&text, |entry| Referrer::alone(self, &text).find(entry)?.read_sprites(Owner::Other))
    }
}
