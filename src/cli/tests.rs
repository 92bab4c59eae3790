use clap::CommandFactory;

use super::*;

fn parses(line: &str) -> Result<(), String> {
    let command = line.split(['#', '>', '|']).next().unwrap();
    parse(command.split_whitespace().map(OsString::from).collect()).map(drop).map_err(|error| error.to_string())
}

#[test]
fn every_command_has_examples_that_parse() {
    let mut top = Arguments::command();
    top.build();
    for command in top.get_subcommands().filter(|command| command.get_name() != "help").chain([&top]) {
        let (name, help) = (command.get_name(), command.get_after_help().unwrap_or_default().to_string());
        let examples: Vec<_> = help.lines().skip(1).take_while(|line| !line.is_empty()).collect();
        assert!(help.starts_with("Examples:\n") && !examples.is_empty(), "{name} has no examples");
        assert!(examples.iter().any(|example| example.contains(name)), "no example uses {name}");
        examples.iter().for_each(|example| assert_eq!(parses(example), Ok(()), "{example}"));
    }
}

#[test]
fn a_command_keeps_its_summary_once_its_flags_are_built() {
    let (listed, mut built) = (Arguments::command(), Arguments::command());
    built.build();
    for (listed, built) in listed.get_subcommands().zip(built.get_subcommands()) {
        assert_eq!(listed.get_about(), built.get_about(), "{}", listed.get_name());
    }
}

#[test]
fn a_number_out_of_range_is_refused_with_the_range() {
    for (line, range) in [
        ("match a b --ai 9", "from 1 to 8"),
        ("match a b --ai 1,2,3", "from 1 to 8"),
        ("match a b --rounds 0", "1..=1000"),
        ("match a b --rounds 4294967296", "1..=1000"),
        ("match a b --time -2", "-1..=9999"),
        ("match a b --seed 4294967296", "4294967295"),
        ("bench a b --ticks 4294967295", "0..=1000000000"),
        ("render a --tick 1 --out b --size 99999x99999", "from 1 to 8192"),
        ("render a --tick 1 --out b --measure 0", "1..=65535"),
        ("replay a --gif b --ticks 0-4294967295", "two ticks in order"),
        ("tournament a --jobs 0", "1..=1024"),
        ("tournament a --jobs 1000000", "1..=1024"),
        ("tournament a --games 0", "1..=1000000"),
        ("tournament a --shard 0/0", "from 1 to N"),
        ("a b -p1.life 2147483648", "from 0 to 2147483647"),
    ] {
        let refusal = parses(&format!("statedef {line}")).expect_err(line);
        assert!(refusal.contains(range), "{line}: {refusal}");
    }
}

#[test]
fn a_slip_in_a_command_gets_a_suggestion() {
    assert!(parses("statedef mtach mira bram").unwrap_err().contains("'match'"));
    assert_eq!(parses("statedef patch bram"), Ok(()));
}
