//! Generates `docs/reference.md` from the declarations. `BLESS=1 cargo test reference` brings it up to date.

use super::check::codes::CODES;
use crate::format::version::Version;
use crate::script::constants::Constant;
use crate::script::controllers::{ControllerType, Statedef};
use crate::script::declaration::{Declared, ParameterDeclaration};
use crate::script::kind::Kind;
use crate::script::names::Named;
use crate::script::trigger::{Bank, Counter, Function, HitVar, Math, NameQuery, Query, Redirect, Special, VectorQuery};

fn table(headings: &[&str], rows: impl Iterator<Item = Vec<String>>) -> String {
    let row = |cells: Vec<String>| {
        format!("| {} |\n", cells.iter().map(|cell| cell.replace('|', "\\|")).collect::<Vec<_>>().join(" | "))
    };
    format!("| {} |\n|{}\n{}\n", headings.join(" | "), "---|".repeat(headings.len()), rows.map(row).collect::<String>())
}

fn section(name: &str, help: &str, parameters: Vec<ParameterDeclaration>) -> String {
    let row = |own: &ParameterDeclaration| {
        let default = own.default.map(|text| format!("`{text}`")).or(own.required.then(|| "required".into()));
        let kinds = own.kinds.iter().map(Kind::to_string).collect::<Vec<_>>().join(", ");
        let since = (own.since != Version::default()).then(|| format!(" New in {}.", own.since));
        vec![
            format!("`{}`", own.key),
            kinds,
            default.unwrap_or_default(),
            own.help.to_owned() + &since.unwrap_or_default(),
        ]
    };
    let table = (!parameters.is_empty())
        .then(|| table(&["Parameter", "Type", "Default", "Meaning"], parameters.iter().map(row)));
    format!("### {name}\n\n{help}\n\n{}", table.unwrap_or_default())
}

fn triggers<T: Named>(suffix: &str) -> Vec<Vec<String>> {
    let row = |&(trigger, name, help): &(T, &str, &str)| {
        let needs =
            (trigger.needs() != Version::default()).then(|| format!(" Needs mugenversion {}.", trigger.needs()));
        vec![format!("`{name}{suffix}`"), help.to_owned() + &needs.unwrap_or_default()]
    };
    T::ALL.iter().map(row).collect()
}

fn document() -> String {
    let controllers = ControllerType::ALL.iter().map(|&(kind, name, _)| section(name, kind.help(), kind.parameters()));
    let mut all = [
        triggers::<Query>(""),
        triggers::<VectorQuery>(" X"),
        triggers::<Function>("(n)"),
        triggers::<Counter>("[(id)]"),
        triggers::<Math>("(x)"),
        triggers::<Bank>("(n)"),
        triggers::<NameQuery>(" = \"name\""),
        triggers::<Special>(""),
    ]
    .concat();
    all.sort_by_key(|row| row[0].to_lowercase());
    let codes = CODES.iter().map(|(code, help)| vec![format!("`{code}`"), help.to_string()]);
    [
        "# Reference\n\n[Controllers](#controllers), [triggers](#triggers) and [check codes](#check-codes). This page is generated from the\n\
         declarations that the engine compiles with, by `BLESS=1 cargo test reference`.\n\n## Controllers\n\n\
         Every controller takes `type`, `triggerall`, `trigger1` and onwards, `persistent` and `ignorehitpause`. A length is in\n\
         the character's `localcoord` units. A flag is 0 or 1.\n\n"
            .into(),
        section("Statedef", Statedef::HELP, Statedef::parameters()),
        controllers.collect(),
        "## Triggers\n\nA trigger that is shown with `X` also takes `Y`.\n\n".into(),
        table(&["Trigger", "Value"], all.into_iter()),
        format!("`Const` takes {}.\n\n`GetHitVar` takes {}.\n\n", Constant::spellings(), HitVar::spellings()),
        "### Redirects\n\n".into(),
        table(&["Redirect", "Actor"], triggers::<Redirect>(",").into_iter()),
        "## Check codes\n\nThose that are not marked as errors are warnings. So are `syntax`, `missing-parameter` and `unknown-keyword`\nwhere M.U.G.E.N forgives them, as it mostly does if `mugenversion` is older than 1.0.\n\n".into(),
        table(&["Code", "Meaning"], codes).trim_end().to_owned() + "\n",
    ]
    .concat()
}

#[test]
fn the_reference_is_current() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/reference.md");
    if std::env::var_os("BLESS").is_some() {
        std::fs::write(path, document()).unwrap();
    }
    let written = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(written == document(), "docs/reference.md is out of date: run `BLESS=1 cargo test reference`");
}
