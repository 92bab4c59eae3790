//! Runs the screens one after another, as the flow says, and calls for whatever is not a screen.

use std::sync::Arc;

use kira::backend::Backend;

use super::Purpose;
use super::ceremony::Ceremony;
use super::curtain::{Curtain, Exit, fade};
use super::engagement::Engagement;
use super::flow::{Choice, Flow, Step};
use super::gallery::Gallery;
use super::keys::{Key, Press, Presses};
use super::look::Look;
use super::motif::{Motif, Page};
use super::props::Props;
use super::select::Select;
use super::storyboard::Storyboard;
use super::title::Title;
use super::versus::Versus;
use super::victory::Victory;
use crate::audio::Mixer;
use crate::content::place::Place;
use crate::content::search::Referrer;
use crate::fight::Fight;
use crate::fight::world::random::Random;
use crate::fight::world::slot::Side;
use crate::format::motif;
use crate::format::problem::LoadError;
use crate::format::text::section;
use crate::render::{Canvas, Likeness};
use crate::session::game::{Game, fresh_seed};
use crate::session::roster::Roster;
use crate::session::verdict::Verdict;

/// What the caller is to do before the next frame.
pub enum Call {
    /// Then [`Director::resume`].
    Fight(Box<Engagement>),
    Platformer,
    Replays,
    Online,
    Quit,
}

/// How a fight ended.
pub enum Parting {
    Fought(Box<Fight>),
    Challenged,
    ToSelect,
    ToTitle,
}

enum Screen {
    /// Something else has the window.
    Away,
    Storyboard(Storyboard),
    Title,
    Options,
    Select,
    Versus(Versus),
    Victory(Box<Victory>),
    Ceremony(Box<Ceremony>),
}

pub struct Director {
    pub motif: Arc<Motif>,
    pub props: Props,
    /// What the screen is for.
    pub step: Step,
    purpose: Purpose,
    flow: Flow,
    screen: Screen,
    look: Look,
    curtain: Curtain,
    choice: Choice,
    title: Title,
    /// It is kept until the title, for its cursors.
    select: Option<Select>,
    /// The match that the versus screen announces.
    engagement: Option<Engagement>,
    /// The last match, and its winner.
    fought: Option<(Fight, Option<Side>)>,
}

impl Director {
    pub fn new(game: Game, roster: Roster, purpose: Purpose) -> Result<Self, LoadError> {
        let mut problems = Vec::new();
        let motif = Motif::load(game.motif.as_ref(), &game.folder, purpose, &mut problems)?;
        let seed = if purpose == Purpose::Play { fresh_seed() } else { 1 };
        let gallery = Gallery::new(&roster, &game, motif.select.layout.face.sprite.unwrap_or(Likeness::FACE), purpose);
        let mut props =
            Props { game, roster, gallery, random: Random::new(seed), sounds: Vec::new(), music: None, problems };
        Ok(Self {
            title: Title::new(&motif.title.layout, &mut props),
            motif: motif.into(),
            props,
            step: Step::Logo,
            purpose,
            flow: Flow::new(),
            screen: Screen::Away,
            look: Look::default(),
            curtain: Curtain::fallen(),
            choice: Choice::Onward,
            select: None,
            engagement: None,
            fought: None,
        })
    }

    /// Plays one frame, unless it has a call. Then the frame is still to be played.
    pub fn tick(&mut self, presses: Presses) -> Option<Call> {
        let press = presses.first(self.motif.has_simple_keys);
        self.curtain.age = self.curtain.age.saturating_add(1);
        loop {
            while self.curtain.is_down() {
                self.flow.follow(std::mem::take(&mut self.choice));
                (self.screen, self.curtain, self.step) = (Screen::Away, Curtain::fallen(), self.flow.next());
                match self.begin() {
                    Ok(None) => {}
                    Ok(call) => return call,
                    Err(error) => self.props.problems.push(error.into_warning("unusable-file")),
                }
            }

            if let Some(exit) = if self.curtain.is_falling() { None } else { self.act(press) } {
                self.curtain.fall(&exit);
                self.choice = exit.choice;
            }
            self.animate();
            if !self.curtain.is_down() {
                return None;
            }
        }
    }

    pub fn resume(&mut self, parting: Parting) {
        match parting {
            Parting::Fought(fight) => {
                let winner = Side::from_number(Verdict::of(&fight).winner.into());
                self.flow.run.note(&fight, winner);
                self.flow.fought(winner);
                self.fought = Some((*fight, winner));
            }
            Parting::Challenged => self.flow.challenge(),
            Parting::ToSelect => self.choice = Choice::ToSelect,
            Parting::ToTitle => self.choice = Choice::ToTitle,
        }
    }

    /// Starts the step's screen. One that the motif lacks leaves the curtain down.
    fn begin(&mut self) -> Result<Option<Call>, LoadError> {
        let motif = self.motif.clone();
        let storyboards = &motif.storyboards;
        match self.step {
            Step::Logo => self.show_storyboard(storyboards.logo.clone())?,
            Step::Intro => self.show_storyboard(storyboards.intro.clone())?,
            Step::GameOver => self.show_storyboard(storyboards.game_over.clone())?,
            Step::Ending => self.show_storyboard(storyboards.ending.clone())?,
            Step::Credits => self.show_storyboard(storyboards.credits.clone())?,
            Step::CharacterIntro => self.show_storyboard(self.own_storyboard("intro.storyboard")?)?,
            Step::CharacterEnding => {
                self.show_storyboard(self.own_storyboard("ending.storyboard")?)?;
                if !self.curtain.is_down() {
                    self.flow.skip(&[Step::Win, Step::Ending]);
                }
            }
            Step::Title => {
                self.title.enter(std::mem::take(&mut self.flow.run.is_demo), &motif.title.layout);
                (self.select, self.engagement, self.fought) = (None, None, None);
                self.show(Screen::Title, &motif.title.look);
            }
            Step::Options => self.show(Screen::Options, &motif.options),
            Step::Select => {
                self.select =
                    Some(Select::new(self.flow.run.plan, self.select.take(), &motif.select.layout, &mut self.props));
                (self.engagement, self.fought) = (None, None);
                self.show(Screen::Select, &motif.select.look);
            }
            Step::Versus => {
                let engagement = self.engage()?;
                let (run, setup) = (&self.flow.run, &self.engagement.insert(engagement).setup);
                let number = run.plan.is_arcade().then_some(setup.match_number);
                let versus = Versus { lineup: run.lineup.clone(), number, stage: setup.stage.name() };
                self.show(Screen::Versus(versus), &motif.versus.look);
            }
            Step::Fight => {
                return Ok(Some(Call::Fight(self.engagement.take().map_or_else(|| self.engage(), Ok)?.into())));
            }
            Step::Victory => {
                if let (Some(page), Some((fight, Some(winner)))) = (&motif.victory, &self.fought) {
                    self.show(Screen::Victory(Victory::new(fight, *winner)?.into()), &page.look);
                }
            }
            Step::Continue => {
                if let Some((page, (fight, _))) = motif.question.as_ref().zip(self.fought.take()) {
                    let question = Ceremony::question(
                        fight,
                        self.flow.run.plan.own_side(),
                        page.layout.as_ref(),
                        &self.props.game.folder,
                        self.purpose,
                    )?;
                    self.show(Screen::Ceremony(question.into()), &page.look);
                }
            }
            Step::Win => self.show_statement(motif.win.as_ref())?,
            Step::Results => self.show_statement(motif.results.as_ref())?,
            Step::Platformer => return Ok(Some(Call::Platformer)),
            Step::Online => return Ok(Some(Call::Online)),
            Step::Replays => return Ok(Some(Call::Replays)),
            Step::Quit => return Ok(Some(Call::Quit)),
        }
        Ok(None)
    }

    fn show(&mut self, screen: Screen, look: &Look) {
        (self.screen, self.curtain, self.props.music) = (screen, Curtain::rising(look.fades), look.music.clone());
        self.look = look.clone();
    }

    /// A match that cannot be made ends the run.
    fn engage(&mut self) -> Result<Engagement, LoadError> {
        self.flow.run.engage(&mut self.props, &self.motif.demo).inspect_err(|_| self.choice = Choice::ToTitle)
    }

    fn show_statement(&mut self, page: Option<&Page<motif::Ceremony>>) -> Result<(), LoadError> {
        if let Some((Page { look, layout }, (fight, _))) = page.zip(self.fought.take()) {
            let statement = Ceremony::statement(fight, self.flow.run.plan.own_side(), self.flow.run.won, look, layout)?;
            self.show(Screen::Ceremony(statement.into()), look);
        }
        Ok(())
    }

    /// One that the player's leader names under `[Arcade]`.
    fn own_storyboard(&self, key: &str) -> Result<Option<Place>, LoadError> {
        let run = &self.flow.run;
        let Some(leader) = run.lineup.picks[run.plan.own_side()].first() else { return Ok(None) };
        let (definition, text) = (&leader.likeness.character.definition, &leader.likeness.character.texts[0]);
        Referrer::in_game(definition, text, &self.props.game.folder)
            .named(section(&text.sections(), "arcade"), key)
            .transpose()
    }

    fn show_storyboard(&mut self, definition: Option<Place>) -> Result<(), LoadError> {
        if let Some(definition) = definition {
            let storyboard =
                Storyboard::load(&definition, &self.props.game.folder, self.purpose, &mut self.props.problems)?;
            self.show(Screen::Storyboard(storyboard), &Look::default());
            // Its scenes have fades of their own.
            self.curtain.age = 1;
        }
        Ok(())
    }

    fn act(&mut self, press: Option<Press>) -> Option<Exit> {
        let (motif, props, age, key) = (&*self.motif, &mut self.props, self.curtain.age, press.map(|press| press.key));
        match &mut self.screen {
            Screen::Away => None,
            Screen::Storyboard(_) => Storyboard::tick(key),
            Screen::Title => self.title.tick(press, motif, props),
            Screen::Options => (key == Some(Key::Escape)).then(|| Exit::now(Choice::Onward)),
            Screen::Select => self.select.as_mut()?.tick(press, age, motif, props),
            Screen::Versus(_) => Versus::tick(key, age, &motif.versus),
            Screen::Victory(_) => Victory::tick(key, age, &motif.victory.as_ref()?.layout),
            Screen::Ceremony(ceremony) => ceremony.tick(key, age),
        }
    }

    fn animate(&mut self) {
        match (&mut self.screen, &mut self.select) {
            (Screen::Storyboard(storyboard), _) => {
                let goes_on = storyboard.animate(&mut self.props);
                self.curtain = if goes_on { self.curtain } else { Curtain::fallen() };
            }

            (Screen::Title, _) => self.title.scroll(&self.motif.title.layout),
            (Screen::Select, Some(select)) => select.animate(self.curtain.age, &self.motif.select, &mut self.props),
            (Screen::Ceremony(ceremony), _) => ceremony.animate(),
            _ => {}
        }
    }

    /// The select screen, while it takes keys.
    pub fn selecting(&mut self) -> Option<(&mut Select, &Props)> {
        let is_open = matches!(self.screen, Screen::Select) && !self.curtain.is_falling();
        Some((self.select.as_mut().filter(|_| is_open)?, &self.props))
    }

    pub fn is_leaving(&self) -> bool {
        self.curtain.is_falling()
    }

    /// Plays the frame's sounds, or drops them.
    pub fn play<B: Backend>(&mut self, mixer: Option<&mut Mixer<B>>) {
        let sounds = std::mem::take(&mut self.props.sounds);
        let Some(mixer) = mixer else { return };
        sounds.into_iter().for_each(|(sounds, number, voice)| mixer.play(&sounds, number, voice));
        if let Screen::Ceremony(ceremony) = &mut self.screen {
            ceremony.play(mixer);
        }
    }

    pub fn is_fading(&self) -> bool {
        self.curtain.darkness() > 0.0
    }

    pub fn draw(&mut self, canvas: &mut Canvas) {
        let darkness = self.curtain.darkness();
        let tint = fade(darkness, 0.0);
        let (motif, look, time) = (&*self.motif, &mut self.look, self.curtain.age);
        match (&mut self.screen, &self.select, &motif.victory) {
            (Screen::Storyboard(storyboard), ..) => storyboard.draw(canvas, darkness),
            (Screen::Title, ..) => {
                look.draw(canvas, time, tint, |easel| self.title.draw(easel, &motif.title.layout, time))
            }
            (Screen::Options, ..) => look.draw(canvas, time, tint, |_| {}),
            (Screen::Select, Some(select), _) => look
                .draw(canvas, time, tint, |easel| select.draw(easel, &motif.select.layout, &self.props.gallery, time)),
            (Screen::Versus(versus), ..) => {
                look.draw(canvas, time, tint, |easel| versus.draw(easel, &motif.versus.layout, time))
            }
            (Screen::Victory(victory), _, Some(page)) => {
                look.draw(canvas, time, tint, |easel| victory.draw(easel, &page.layout, time))
            }
            (Screen::Ceremony(ceremony), ..) => ceremony.draw(canvas, time, darkness),
            _ => canvas.clear([0; 3]),
        }
    }
}
