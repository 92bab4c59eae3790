//! Plays a storyboard.

use std::collections::HashMap;
use std::sync::Arc;

use super::Purpose;
use super::curtain::{Exit, fade};
use super::flow::Choice;
use super::keys::Key;
use super::props::Props;
use super::supplies::Supplies;
use crate::audio::{Music, Sounds, Voice};
use crate::content::game_folder::GameFolder;
use crate::content::place::Place;
use crate::content::search::Referrer;
use crate::format::problem::{LoadError, Problem};
use crate::format::storyboard::{self, Layer, Scene};
use crate::render::{Canvas, Easel, Kit, Scenery, Use};

/// A key fades it out over this.
const SKIP_TICKS: i32 = 5;

pub struct Storyboard {
    kit: Arc<Kit>,
    sounds: Arc<Sounds>,
    reels: Vec<Reel>,
    /// The scene that shows, and its frame.
    current: usize,
    time: i32,
}

struct Reel {
    scene: Scene,
    scenery: Scenery,
    /// What replaces the music, if anything does. It may be silence.
    music: Option<Option<Music>>,
}

impl Storyboard {
    pub fn load(
        definition: &Place,
        game: &GameFolder,
        purpose: Purpose,
        problems: &mut Vec<Problem>,
    ) -> Result<Self, LoadError> {
        let text = definition.read_text()?;
        let sections = text.sections();
        if !sections.iter().any(|section| section.is("scenedef")) {
            return Err(LoadError::in_file(definition, "not a storyboard: it has no [SceneDef]"));
        }
        let mut supplies = Supplies::load(Referrer::in_game(definition, &text, game), &sections, "scenedef", purpose)?;
        let (mut reels, mut sceneries) = (Vec::new(), HashMap::new());
        for (section, scene) in storyboard::parse(&text, &sections, problems) {
            let scenery = scene
                .background
                .as_ref()
                .map(|name| sceneries.entry(name.to_lowercase()).or_insert_with(|| supplies.scenery(name)).clone());
            let music = section.entry("bgm").map(|_| supplies.music(section, "bgm", false));
            reels.push(Reel { scene, scenery: scenery.unwrap_or_default(), music });
        }
        problems.append(&mut supplies.problems);
        Ok(Self { kit: supplies.kit, sounds: supplies.sounds, reels, current: 0, time: -1 })
    }

    /// Goes on by a frame, and says whether there is one.
    pub(super) fn animate(&mut self, props: &mut Props) -> bool {
        self.time = self.time.saturating_add(1);
        while let Some(Reel { scene, music, .. }) = self.reels.get(self.current) {
            if let Some(music) = music.as_ref().filter(|_| self.time == 0) {
                props.music = music.clone();
            }
            if scene.length.is_none_or(|length| self.time < length) {
                let due = scene.sounds.iter().filter(|sound| sound.start == self.time);
                props.sounds.extend(due.map(|sound| {
                    (
                        self.sounds.clone(),
                        sound.number,
                        Voice { volume: sound.volume, pan: sound.pan, ..Voice::default() },
                    )
                }));
                return true;
            }
            (self.current, self.time) = (self.current + 1, 0);
        }
        false
    }

    pub(super) fn tick(key: Option<Key>) -> Option<Exit> {
        key.filter(|&key| key.confirms() || key == Key::Escape).map(|_| Exit::over(SKIP_TICKS, Choice::Onward))
    }

    pub(super) fn draw(&mut self, canvas: &mut Canvas, darkness: f32) {
        let (time, Some(Reel { scene, scenery, .. })) = (self.time, self.reels.get_mut(self.current)) else { return };
        scenery.seek(time.saturating_add(1));
        // Of the darkness, and of the whiteness.
        let mut strengths = [darkness, 0.0];
        for (own, distance) in
            [(scene.fade_in, time), (scene.fade_out, scene.length.map_or(i32::MAX, |length| length - 1 - time))]
        {
            if distance < own.ticks {
                let strength = &mut strengths[usize::from(own.is_white)];
                *strength = strength.max(1.0 - distance as f32 / own.ticks as f32);
            }
        }
        canvas.rationed(|canvas| {
            let easel = &mut Easel::fitting(canvas, &self.kit, fade(strengths[0], strengths[1]));
            easel.canvas.clear(easel.tinted(scene.clear_color));
            scenery.draw_on(easel, false);
            let shown =
                scene.layers.iter().filter(|layer| time >= layer.start && layer.end.is_none_or(|end| time < end));
            shown.for_each(|layer| draw_layer(easel, scene, layer, time.saturating_sub(layer.start)));
            scenery.draw_on(easel, true);
        });
    }
}

fn draw_layer(easel: &mut Easel, scene: &Scene, layer: &Layer, time: i32) {
    let letters = if layer.letter_ticks > 0 { (time / layer.letter_ticks) as usize + 1 } else { usize::MAX };
    let text: String = layer.component.text().replace("\\n", "\n").chars().take(letters).collect();
    easel.draw(&layer.component, Use { clip: easel.area(scene.window), ..Use::at_time(time) }.saying(&text));
}
