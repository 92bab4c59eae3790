//! Controllers that change only what is drawn.

use super::Components;
use crate::script::declaration::parameters;
use crate::script::expression::Expression;
use crate::script::parameter::{Flag, Float, Int, Quoted, WholeLength};
use crate::script::words::TransType;

parameters! {
    /// Changes the actor's colours for a while.
    PalFx {
        /// For how many ticks; -1 for ever, 0 to stop.
        time: Int = "0",
        /// Added to red, green and blue.
        add: [Int; 3] = "0, 0, 0",
        /// Then multiplies them, out of 256.
        mul: [Int; 3] = "256, 256, 256",
        /// A wave added to red, green and blue, and its period.
        sinadd: [Int; 4] = "0, 0, 0, 1",
        /// Invert the colours first.
        invertall: Flag = "0",
        /// The saturation, out of 256.
        color: Int = "256",
    }

    /// Like PalFX, for everything on the screen.
    AllPalFx {
        /// As for PalFX.
        effect as "": PalFx,
    }

    /// Like PalFX, for the stage.
    BgPalFx {
        /// As for PalFX.
        effect as "": PalFx,
    }

    /// Draws one of the character's palettes with another.
    RemapPal {
        /// The palette to replace; -1 for all.
        source: [Int; 2] = "-1, 0",
        /// The palette to use; -1 to undo.
        dest: [Int; 2] = "-1, 0",
    }

    /// Leaves a trail of earlier frames.
    AfterImage {
        /// For how many ticks; -1 for ever. 1 by default, or none for a projectile.
        time: Option<Int>,
        /// How many frames are remembered, up to 60.
        length: Int = "20",
        /// The saturation, out of 256.
        palcolor: Int = "256",
        /// Invert the colours.
        palinvertall: Flag = "0",
        /// Added to red, green and blue.
        palbright: [Int; 3] = "30, 30, 30",
        /// Then multiplies them, out of 256.
        palcontrast: [Int; 3] = "120, 120, 220",
        /// Ignored, as in M.U.G.E.N 1.1.
        palpostbright: [Int; 3] = "0, 0, 0",
        /// Added again for each older image.
        paladd: [Int; 3] = "10, 10, 25",
        /// Multiplies again for each older image.
        palmul: [Float; 3] = ".65, .65, .75",
        /// Ticks between remembered frames.
        timegap: Int = "1",
        /// Remembered frames between images.
        framegap: Int = "4",
        /// How the images are blended.
        trans: TransType = "None",
    }

    /// Changes how long the current trail lasts.
    AfterImageTime {
        /// For how many more ticks.
        time: Option<Int>,
        /// The old name of `time`.
        value: Option<Int>,
    }

    /// Sets the angle that AngleDraw uses.
    AngleSet {
        /// In degrees, anticlockwise when facing right.
        value: Float = "0",
    }

    /// Adds to the angle that AngleDraw uses.
    AngleAdd {
        /// In degrees.
        value: Float = "0",
    }

    /// Multiplies the angle that AngleDraw uses.
    AngleMul {
        /// The factor.
        value: Float = "0",
    }

    /// Draws the actor rotated and scaled on this tick.
    AngleDraw {
        /// Sets the angle first.
        value: Option<Float>,
        /// The size.
        scale: [Float; 2] = "1, 1",
    }

    /// Blends the actor on this tick.
    Trans {
        /// How.
        trans: TransType = "Default",
        /// The weights of it and of what is behind it, out of 256.
        alpha: [Option<Int>; 2],
    }

    /// Moves the actor's sprite and boxes away from its axis on this tick.
    Offset {
        /// The distance.
        by as "": Components,
    }

    /// Sets the drawing priority; higher is in front.
    SprPriority {
        /// The priority.
        value: Option<Int>,
    }

    /// A vertical shake of the screen.
    Shake {
        /// For how many ticks.
        time: Int = "0",
        /// Degrees of the wave for each tick.
        freq: Float = "60",
        /// How far.
        ampl: WholeLength = "Const240p(-4)",
        /// Where the wave starts: by default 0, or 90 from a `freq` of 90.
        phase: Option<Float>,
    }

    /// Shakes the screen.
    EnvShake {
        /// The shake.
        shake as "": Shake,
    }

    /// Shakes the screen as the last hit's `fall.envshake` says, once.
    FallEnvShake {}

    /// Fills the screen with a colour.
    EnvColor {
        /// Red, green and blue.
        value: [Int; 3] = "255, 255, 255",
        /// For how many ticks; -1 for ever.
        time: Int = "1",
        /// Keep the fighters in front of it.
        under: Flag = "0",
    }

    /// Accepted as M.U.G.E.N 1.1 accepts it, for a zoom of the drawing on this tick.
    Zoom {
        /// The point to zoom on, from the centre of the screen.
        pos: [Float; 2] = "0, 0",
        /// The factor.
        scale: Float = "1",
    }

    /// Replaces the actor's debugging text.
    DisplayToClipboard {
        /// The text, with `%d` and `%f` for values.
        text: Quoted,
        /// The values.
        params: [Option<Expression>; 6],
    }

    /// Adds a line to the actor's debugging text.
    AppendToClipboard {
        /// As for DisplayToClipboard.
        line as "": DisplayToClipboard,
    }

    /// Erases the actor's debugging text.
    ClearClipboard {}

    /// Chooses the quote that the player says if it wins the match.
    VictoryQuote {
        /// The quote's number; -1 for any.
        value: Int = "-1",
    }
}
