//! The flags that ask for a video.

use std::ops::Range;
use std::path::PathBuf;

use super::render::size;
use crate::format::problem::LoadError;
use crate::report::terminal;
use crate::session::replay::Replay;
use crate::session::replay::video::Video;

#[derive(clap::Args)]
pub struct VideoFlags {
    /// Write the match as an MP4 file with its sound, which needs ffmpeg
    #[arg(long, value_name = "FILE")]
    pub video: Option<PathBuf>,
    /// The video's size [default: 720 high, in the shape of the match's screen]
    #[arg(long, value_name = "WxH", value_parser = size, requires = "video")]
    size: Option<[usize; 2]>,
}

impl VideoFlags {
    pub fn claim(&self) -> Result<Option<Video>, LoadError> {
        Video::claim(&self.video, self.size)
    }
}

pub fn film(video: &Video, replay: &Replay, ticks: Option<Range<u32>>) -> Result<(), LoadError> {
    video.write(replay, ticks).map(|problems| problems.iter().for_each(terminal::warn))
}
