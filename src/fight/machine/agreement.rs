//! Programs against plain trees, on triggers made of the few terms that the compiler treats specially. With so few,
//! tests repeat and imply one another as they do in real characters.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::fight::event::{Detail, Observer};
use crate::fight::{Fight, Inputs};

const NUMBERS: &[&str] = &[
    "Var(0)",
    "Var(1)",
    "SysVar(0)",
    "Var(60)",
    "FVar(0)",
    "FVar(1)",
    "Time",
    "StateNo",
    "Ctrl",
    "Alive",
    "P2StateNo",
    "IsHelper",
    "IsHelper(1)",
    "NumHelper",
    "NumHelper(1)",
    "NumExplod(1)",
    "AnimElemTime(1)",
    "AnimElemTime(2)",
    "(Root, Var(0))",
    "(Helper(1), Var(1))",
    "(Helper(Var(0)), Time)",
    "(Enemy(Var(1)), Ctrl)",
    "(1 / Var(0))",
    "P2BodyDist Y",
    "Random",
    "Random % 3",
    "(Var(1) := Var(1) + 1) % 3",
    "FrontEdgeDist % 2",
];
const QUESTIONS: &[&str] = &[
    "",
    " = 0",
    " = 1",
    " = 2",
    " != 0",
    " != 1",
    " < 1",
    " <= 0",
    " > 0.5",
    " >= 2",
    " = [0, 1]",
    " != [1, 2]",
    " = (0, 2]",
    " = (1, 2)",
    " < 300 * Var(0)",
    " >= 250.5 * FVar(0)",
];
const CLAUSES: &[&str] = &[
    "StateType = S",
    "P2StateType != A",
    "Helper(1), StateType != A",
    "Root, MoveType = I",
    "AnimElem = 1, > 0",
    "AnimElem = 2",
    "ProjHit = 0",
    "ProjHit = 1, < 5",
    "Root, ProjHit = 0",
    "Name = \"\"",
    "P4Name != \"a\"",
    "Partner, Name != \"a\"",
    "Enemy, AuthorName != \"a\"",
    "500 > Random",
];
const EFFECTS: &[&str] = &[
    "VarSet\nvar(0) = 1",
    "VarSet\nvar(0) = 0",
    "VarSet\nvar(1) = Time % 3",
    "VarAdd\nvar(2) = 1 + Var(2) % 7",
    "VarAdd\nvar(3) = 1\npersistent = 2",
    "VarSet\nv = Var(1)\nvalue = 2",
    "VarSet\nsysvar(0) = Var(0)",
    "VarSet\nfvar(0) = Time % 4 - 1.5",
    "VarSet\nfvar(1) = Exp(1000) * 0",
    "ParentVarSet\nvar(0) = 2",
    "CtrlSet\nvalue = Time % 2",
    "StateTypeSet\nstatetype = A",
    "Null\npersistent = 0",
    "SprPriority\nvalue = (Var(0) := 2)",
    "Helper\nid = 1\nstateno = 200\ntriggerall = NumHelper < 2",
    "DestroySelf",
    "Explod\nanim = 0\nid = 1\nremovetime = 2",
    "DisplayToClipboard\ntext = \"\"\nparams = Random",
    "ChangeState\nvalue = 200\ntriggerall = Time > 5",
];

fn line() -> impl Strategy<Value = String> {
    let comparison =
        (select(NUMBERS), select(QUESTIONS)).prop_map(|(number, question)| format!("({number}{question})"));
    let term = prop_oneof![3 => comparison, 1 => select(CLAUSES).prop_map(|clause| format!("({clause})"))];
    term.prop_recursive(2, 4, 2, |part| {
        (part.clone(), select(&["&&", "||", "&& !"][..]), part)
            .prop_map(|(left, operator, right)| format!("({left} {operator} {right})"))
    })
}

/// Its controllers draw on one short list of lines.
fn state() -> impl Strategy<Value = String> {
    let triggers = prop::collection::vec((select(&["all", "1", "2"][..]), 0..8_usize), 0..5);
    let controllers = prop::collection::vec((select(EFFECTS), 0..8_usize, triggers), 4..24);
    (prop::collection::vec(line(), 8), controllers).prop_map(|(lines, controllers)| {
        let mut text = String::from("[Statedef 200]\n");
        for (effect, first, triggers) in controllers {
            text += &format!("[State 200]\ntype = {effect}\ntrigger1 = {}\n", lines[first]);
            text.extend(triggers.into_iter().map(|(group, line)| format!("trigger{group} = {}\n", lines[line])));
        }
        text
    })
}

/// Gives the optimised match, after so many ticks.
fn agreed(text: &str, ticks: u32) -> Fight {
    let start = Fight::sample(text);
    let mut fights =
        [Detail::Outcomes, Detail::Controllers, Detail::Warnings].map(|detail| (start.clone(), Observer::new(detail)));
    for tick in 0..ticks {
        // NaN is not equal to itself, but is spelt alike.
        let [quiet, watched, plain] = fights.each_mut().map(|(fight, observer)| {
            fight.step(&Inputs::default(), Some(observer));
            let actors =
                fight.world.each().map(|(_, actor)| (actor.variables, actor.ctrl, actor.corners, actor.state.time));
            format!("{:?} {:?}", fight.world.random, actors.collect::<Vec<_>>())
        });
        assert!(quiet == plain && watched == plain, "on tick {tick} of:\n{text}");
    }
    let [(optimised, _), ..] = fights;
    optimised
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn programs_do_what_trees_do(text in state()) {
        agreed(&text, 12);
    }
}

/// Each term is asked before and after each effect, which may have changed it.
#[test]
fn nothing_is_taken_for_known_that_an_effect_changes() {
    let controller = |effect: &str, trigger: &str| format!("[State 200]\ntype = {effect}\ntrigger1 = {trigger}\n");
    let resets = ["VarRangeSet\nvalue = Time % 3\nlast = 1", "CtrlSet\nvalue = 1", "StateTypeSet\nstatetype = S"];
    let (resets, count) = (resets.map(|reset| controller(reset, "1")).concat(), "VarAdd\nvar(5) = 1 + Var(5) % 7");
    let start = controller("Helper\nid = 1\nstateno = 200", "Time = 1 && !IsHelper");
    for (index, effect) in EFFECTS.iter().enumerate() {
        // Each effect has a third of the questions, which keeps the test quick.
        let questions = QUESTIONS.iter().skip(index % 3).step_by(3);
        let comparisons =
            questions.flat_map(|question| NUMBERS.iter().map(move |number| format!("{number}{question}")));
        let terms = comparisons.chain(CLAUSES.iter().map(ToString::to_string));
        let pairs: String =
            terms.map(|term| [&resets, &controller(effect, &term), &*controller(count, &term)].concat()).collect();
        agreed(&format!("[Statedef 200]\n{start}{pairs}"), 4);
    }
}

#[test]
fn every_question_has_the_same_answer_for_nan() {
    let ask = |(index, question)| {
        format!("[State 200]\ntype = VarSet\ntrigger1 = Exp(1000) * Var(59){question}\nvar({index}) = 1\n")
    };
    let asked: String = QUESTIONS.iter().enumerate().map(ask).collect();
    assert!(agreed(&format!("[Statedef 200]\n{asked}"), 1).world.actors[0].variables.ints.contains(&1));
}

#[test]
fn a_long_run_of_cases_goes_the_same_way() {
    let case = |time: i32| {
        format!("[State 200]\ntype = VarAdd\ntrigger1 = Time = [{time}, {}]\nvar(0) = {time}\n", time + time % 3)
    };
    let cases: String = (0..120).map(|index| case(index * 37 % 61)).collect();
    assert!(agreed(&format!("[Statedef 200]\n{cases}"), 70).world.actors[0].variables.ints[0] > 0);
}

#[test]
fn controllers_that_share_a_wait_sit_it_out_together() {
    let count = |index, persistent| {
        format!("[State 200]\ntype = VarAdd\ntrigger1 = 1\nvar({index}) = 1\npersistent = {persistent}\n")
    };
    let filler = "[State 200]\ntype = Null\ntrigger1 = 0\n".repeat(511);
    let fight = agreed(&format!("[Statedef 200]\n{}{filler}{}", count(0, 3), count(1, 1)), 6);
    assert!(fight.world.actors[0].variables.ints[1] < 6);
}
