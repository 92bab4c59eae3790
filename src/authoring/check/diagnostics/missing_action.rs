//! An action that a state shows, or that the common states need, is not defined.

use crate::authoring::check::subject::{Block, Subject};
use crate::format::problem::{Position, Problem};
use crate::script::controllers::ControllerType::*;
use crate::script::expression::Expression;
use crate::script::parameter::Origin;
use crate::script::trigger::Function;
use crate::script::words::MoveType;

/// Those that M.U.G.E.N's manual does not call optional.
const REQUIRED: &[i32] = &[
    0, 5, 6, 10, 11, 12, 20, 21, 40, 41, 42, 43, 47, 100, 105, 120, 121, 122, 130, 131, 132, 140, 141, 142, 150, 151,
    152, 5000, 5001, 5002, 5005, 5006, 5007, 5010, 5011, 5012, 5015, 5016, 5017, 5020, 5021, 5022, 5025, 5026, 5027,
    5030, 5040, 5050, 5070, 5080, 5090, 5100, 5110, 5120, 5160, 5170, 5200, 5210, 5300,
];

pub fn check(subject: &Subject, problems: &mut Vec<Problem>) {
    let is_missing = |number: i32| number >= 0 && subject.character.animations.index_of(number).is_none();
    let required: Vec<_> = REQUIRED.iter().filter(|&&number| is_missing(number)).map(i32::to_string).collect();
    if let Some(text) = subject.file("anim").filter(|_| !required.is_empty()) {
        let message = format!("every character needs these actions: {}", required.join(", "));
        problems.push(Problem::warning(text.locate(Position::default()), "missing-required-action", message));
    }
    for block in subject.blocks.iter().filter(|block| !asks_first(block)) {
        // A hit state may be a custom one, in which these show the victim's actions.
        let is_own = block.state.header.movetype.0 != Some(MoveType::GetHit);
        let (keys, origin): (&[&str], _) = match block.kind() {
            None | Some(ChangeState) if is_own => (&["anim"], Origin::Own),
            Some(ChangeAnim) if is_own => (&["value"], Origin::Own),
            Some(ChangeAnim2) => (&["value"], Origin::Own),
            Some(Explod) => (&["anim"], Origin::Own),
            Some(Projectile) => (&["projanim", "projhitanim", "projremanim", "projcancelanim"], Origin::Own),
            Some(SuperPause) => (&["anim"], Origin::Common),
            Some(HitDef | ReversalDef) => (&["sparkno", "guard.sparkno"], Origin::Common),
            _ => continue,
        };
        for (number, _, position) in keys.iter().filter_map(|key| block.prefixed(key, origin)) {
            if is_missing(number) {
                problems.push(block.warning(position, "missing-action", format!("there is no action {number}")));
            }
        }
    }
}

/// Whether its triggers test that an action exists.
fn asks_first(block: &Block) -> bool {
    let mut asks = false;
    for line in block.controller.iter().flat_map(|controller| controller.trigger_lines()) {
        line.expression.walk(&mut |part| {
            asks |= matches!(part, Expression::Function(Function::AnimExist | Function::SelfAnimExist, _))
        });
    }
    asks
}
