//! Characters that would take a match's time, stack or memory without end.

use statedef::{Game, Keys, Options};

use super::Folder;

fn controller(kind: &str, trigger: &str, parameters: &str) -> String {
    format!("[State x]\ntype = {kind}\ntrigger1 = {trigger}\n{parameters}\n")
}

#[test]
fn an_endless_line_of_helpers_forfeits_with_its_state_named() {
    let folder = Folder::new();
    let make = controller("Helper", "RoundState = 2", "stateno = 7");
    folder.add("line", &format!("[Statedef -2]\n{make}[Statedef 7]\n{make}{}", controller("DestroySelf", "1", "")));
    let result = folder.json("match line boxer --stage ring --seed 1");
    assert_eq!(result["winner"], 2);
    assert_eq!(result["forfeit"], "Boxer runs more than the limit of 64 MiB of state code in one tick, in state 7");
}

#[test]
fn a_whole_family_of_helpers_is_destroyed_with_its_eldest() {
    let folder = Folder::new();
    let first = controller("Helper", "GameTime = 3", "stateno = 7\nid = 1");
    let child = controller("Helper", "Time = 0 && NumHelper < 40", "stateno = 7");
    let end = controller("DestroySelf", "IsHelper(1) && Time = 2", "recursive = 1");
    folder.add("family", &format!("[Statedef -2]\n{first}[Statedef 7]\n{child}{child}{end}"));
    assert_eq!(actors_by_tick(&folder, "family", 7), [2, 2, 2, 42, 42, 2, 2]);
}

/// Windows gives the main thread 1 MiB.
#[test]
fn the_deepest_expressions_fit_a_small_stack() {
    let folder = Folder::new();
    let chain = ["Life"; 400].join(" + ");
    let deepest = format!("{}{chain}{}", "Abs(".repeat(48), ")".repeat(48));
    let too_deep = "(".repeat(100_000);
    let makes = [&deepest, &too_deep, &[&*chain; 3].join(" + ")].map(|test| controller("Helper", test, "stateno = 7"));
    folder.add("deep", &format!("[Statedef -2]\n{}[Statedef 7]\n{}", makes.concat(), controller("Null", "1", "")));
    let small = std::thread::Builder::new().stack_size(1 << 20);
    let played =
        std::thread::scope(|scope| small.spawn_scoped(scope, || actors_by_tick(&folder, "deep", 1)).unwrap().join());
    assert_eq!(played.unwrap(), [3], "only the first of the three triggers is within the limits");
    let report = folder.run("check chars/deep").out;
    assert!(report.contains("deeper than the limit of 48") && report.contains("the limit of 400 operators"));
}

#[test]
fn check_names_the_limits_of_an_action() {
    let folder = Folder::new();
    let (boxes, elements) = ("Clsn2[0] = 0,0,1,1\n".repeat(501), "0,0,0,0,1\n".repeat(20_001));
    folder.edit(
        "chars/boxer/boxer.air",
        "[Begin Action 200]",
        &format!("[Begin Action 9]\nClsn2Default: 501\n{boxes}{elements}[Begin Action 200]"),
    );
    let report = folder.run("check chars/boxer").out;
    assert!(report.contains("the limit of 500 boxes") && report.contains("the limit of 20000 elements"));
    folder.ok("match boxer boxer --stage ring --time 1 --rounds 1");
}

/// Following every path would take 500⁴ steps.
#[test]
fn the_cpu_learns_a_maze_of_states() {
    let folder = Folder::new();
    let turning = controller("ChangeState", "Command = \"jab\" && Time > 9", "value = 300");
    folder.add("maze", &format!("[Statedef 300]\n{}", turning.repeat(500)));
    assert!(folder.json("match maze boxer --stage ring --time 1 --rounds 1 --seed 1")["ticks"].as_u64() > Some(60));
}

fn actors_by_tick(folder: &Folder, name: &str, ticks: usize) -> Vec<usize> {
    let game = Game::open(folder.path("")).unwrap();
    let [p1, p2] = [name, "boxer"].map(|name| game.character(name).unwrap());
    let mut fight = game.start([&p1, &p2], &game.stage("ring").unwrap(), &Options::default());
    let count = |_| {
        fight.step([Keys::empty(); 2]);
        fight.actors().count()
    };
    (0..ticks).map(count).collect()
}
