//! Declares a set of parameters once, for the compiler, `check` and the reference alike, and reads a section into it.

use std::borrow::Cow;

use super::kind::{Kind, Referent};
use super::parameter::Parameter;
use super::parser::{Fault, MISREAD, Parser, Vocabulary};
use crate::format::problem::{Problem, Span};
use crate::format::text::{Entry, Section, Text, show};
use crate::format::version::Version;

/// What is known of one parameter.
#[derive(Clone, Debug)]
pub struct ParameterDeclaration {
    pub key: String,
    /// Of each of its values.
    pub kinds: Vec<Kind>,
    pub referent: Option<Referent>,
    /// The release of M.U.G.E.N that brought it.
    pub since: Version,
    pub default: Option<&'static str>,
    pub required: bool,
    pub help: &'static str,
}

/// How a field is declared. For a nested set of parameters, `key` is the prefix of their keys.
#[derive(Clone, Copy)]
pub struct Spec {
    pub key: &'static str,
    /// Where the first of two keys ends.
    pub key_end: usize,
    /// As it would be written in a state file.
    pub default: Option<&'static str>,
    pub referent: Option<Referent>,
    pub since: Version,
    pub help: &'static str,
}

impl Spec {
    pub const TOP: Self = Self { key: "", key_end: 0, default: None, referent: None, since: Version::Old, help: "" };

    /// The prefix of a nested set's keys.
    pub fn after(&self, prefix: &str) -> Cow<'static, str> {
        if prefix.is_empty() { self.key.into() } else { [prefix, self.key].concat().into() }
    }

    pub const fn end_of(key: &str) -> usize {
        let mut end = 0;
        while end < key.len() && key.as_bytes()[end] != b'|' {
            end += 1;
        }
        end
    }
}

/// A parameter, or a nested set of them.
pub trait Field: Sized {
    /// Gives nothing if a required value is missing or unusable.
    fn read(reader: &mut Reader, prefix: &str, spec: Spec) -> Option<Self>;

    fn declare(prefix: &str, spec: Spec, declarations: &mut Vec<ParameterDeclaration>);
}

/// Declares a struct of parameters: `/// help`, then `field: Type = "default"`. The key is the field's name with
/// `.` for `_`, unless `as "key"` follows the name. With `as "key|other"`, the other is read if the key is missing.
/// After the help may come `#[refers(State)]` with any [`Referent`], and `#[since(V1_1)]`.
macro_rules! parameters {
    ($($(#[doc = $about:literal])* $name:ident {
        $($(#[doc = $help:literal])* $(#[refers($referent:ident $(($detail:ident))?)])? $(#[since($since:ident)])?
        $field:ident $(as $key:literal)?: $type:ty $(= $default:literal)?,)*
    })*) => {$(
        $(#[doc = $about])*
        #[derive(Clone, Debug, PartialEq)]
        pub struct $name {
            $($(#[doc = $help])* pub $field: $type,)*
        }

        const _: () = {
            use $crate::script::declaration::{Declared, Field, ParameterDeclaration, Reader, Spec};

            const SPECS: &[Spec] = &[$({
                #[allow(unused_imports, reason = "only attributes name these")]
                use $crate::script::{kind::Referent::*, parameter::Origin::*, trigger::Bank::*};
                Spec {
                    key: [$($key,)? stringify!($field)][0],
                    key_end: Spec::end_of([$($key,)? stringify!($field)][0]),
                    default: [$(Some($default),)? None][0],
                    referent: [$(Some($referent $(($detail))?),)? None][0],
                    since: [$($crate::format::version::Version::$since,)? Spec::TOP.since][0],
                    help: concat!($($help),*).trim_ascii(),
                }
            },)*];

            impl Declared for $name {
                const HELP: &str = concat!($($about),*).trim_ascii();
            }

            #[allow(unused_variables, unused_mut, reason = "a controller may have no parameters")]
            impl Field for $name {
                fn read(reader: &mut Reader, prefix: &str, spec: Spec) -> Option<Self> {
                    let (prefix, mut specs) = (spec.after(prefix), SPECS.iter());
                    // Every field is read before any is missed, so that one run reports every problem.
                    $(let $field = Field::read(reader, &prefix, *specs.next()?);)*
                    Some(Self { $($field: $field?,)* })
                }

                fn declare(prefix: &str, spec: Spec, declarations: &mut Vec<ParameterDeclaration>) {
                    let (prefix, mut specs) = (spec.after(prefix), SPECS.iter());
                    $(specs.next().into_iter().for_each(|&spec| <$type>::declare(&prefix, spec, declarations));)*
                }
            }
        };
    )*};
}
pub(super) use parameters;

pub trait Declared: Field {
    const HELP: &str;

    fn parameters() -> Vec<ParameterDeclaration> {
        let mut declarations = Vec::new();
        Self::declare("", Spec::TOP, &mut declarations);
        declarations
    }
}

impl<T: Parameter> Field for T {
    fn read(reader: &mut Reader, prefix: &str, spec: Spec) -> Option<Self> {
        let vocabulary = reader.vocabulary;
        let default = || {
            let parse = |text: &str| T::parse(&mut Parser::new(text.as_bytes(), vocabulary), None).ok();
            spec.default.and_then(|text| T::of_digits(text).or_else(|| parse(text))).or_else(T::omitted)
        };
        match reader.take_declared(prefix, &spec) {
            Some(entry) if entry.value.is_empty() && !T::MAY_BE_EMPTY => {
                default().or_else(|| reader.parse(entry, None))
            }
            Some(entry) => reader.parse(entry, default()).or_else(default),
            None => default().or_else(|| reader.missing(&full_key(prefix, spec.key))),
        }
    }

    fn declare(prefix: &str, spec: Spec, declarations: &mut Vec<ParameterDeclaration>) {
        let Spec { key, default, referent, since, help, .. } = spec;
        let required = default.is_none() && T::omitted().is_none();
        declarations.extend(key.split('|').map(|key| ParameterDeclaration {
            key: full_key(prefix, key),
            kinds: T::kinds(),
            referent,
            since,
            default,
            required,
            help,
        }));
    }
}

fn full_key(prefix: &str, key: &str) -> String {
    [prefix, key].concat().replace('_', ".")
}

fn key_bit(initial: Option<&u8>, length: usize) -> u64 {
    1 << ((usize::from(initial.unwrap_or(&0) % 32) * 7 + length) % u64::BITS as usize)
}

fn key_bits(entries: &[Entry]) -> u64 {
    entries.iter().fold(0, |bits, entry| bits | key_bit(entry.key.first(), entry.key.len()))
}

fn is_key(written: &[u8], prefix: &str, key: &[u8]) -> bool {
    let spells = |written: &[u8], declared: &[u8]| {
        written
            .iter()
            .zip(declared)
            .all(|(own, &byte)| own.to_ascii_lowercase() == if byte == b'_' { b'.' } else { byte })
    };
    written.len() == prefix.len() + key.len()
        && spells(&written[prefix.len()..], key)
        && spells(written, prefix.as_bytes())
}

/// Hands out the entries of one section, and reports what is wrong with them.
pub struct Reader<'a, 't> {
    pub text: &'t Text,
    pub vocabulary: Vocabulary<'a>,
    pub problems: &'a mut Vec<Problem>,
    pub header: Span,
    pub ignores_extra_values_of: Option<&'static str>,
    unread: Vec<Entry<'t>>,
    /// The `key_bit` of each, which tells at once that most parameters are not given.
    keys: u64,
    /// Whether any value so far has had a `:=`.
    pub has_assignment: bool,
}

impl<'a, 't> Reader<'a, 't> {
    pub fn new(
        text: &'t Text,
        section: &Section<'t>,
        vocabulary: Vocabulary<'a>,
        problems: &'a mut Vec<Problem>,
    ) -> Self {
        let mut unread = Vec::with_capacity(section.lines.len());
        for line in &section.lines {
            match line.entry() {
                Some(entry) => unread.push(entry),
                None => problems.push(line.stray(text)),
            }
        }
        for entry in unread.iter().filter(|entry| !entry.after_key.is_empty() && !entry.names_variable()) {
            let message = format!("a key is one word, so `{}` is ignored", text.show(entry.after_key));
            problems.push(Problem::warning(text.locate(entry.span_of(entry.after_key)), MISREAD, message));
        }
        Self {
            text,
            vocabulary,
            problems,
            header: section.span,
            ignores_extra_values_of: None,
            has_assignment: false,
            keys: key_bits(&unread),
            unread,
        }
    }

    /// Removes every entry of which `read` makes something.
    pub fn take_all<T>(&mut self, read: impl Fn(&Entry<'t>) -> Option<T>) -> Vec<T> {
        let mut taken = Vec::with_capacity(self.unread.len());
        self.unread.retain(|entry| read(entry).map(|own| taken.push(own)).is_none());
        self.keys = key_bits(&self.unread);
        taken
    }

    /// The first of two equal keys wins (`loading/keys-and-values`).
    pub fn take(&mut self, wanted: impl Fn(&[u8]) -> bool) -> Option<Entry<'t>> {
        let index = self.unread.iter().position(|entry| wanted(entry.key))?;
        let first = self.unread.remove(index);
        if self.unread[index..].iter().any(|entry| wanted(entry.key)) {
            for repeat in self.take_all(|entry| wanted(entry.key).then_some(*entry)) {
                self.problems.push(repeat.repeats(&first, self.text));
            }
        }
        Some(first)
    }

    #[inline(never)]
    fn take_declared(&mut self, prefix: &str, spec: &Spec) -> Option<Entry<'t>> {
        let (key, other) = spec.key.as_bytes().split_at(spec.key_end);
        let mut take = |own: &[u8]| {
            let may_be_given =
                self.keys & key_bit(prefix.as_bytes().first().or(own.first()), prefix.len() + own.len()) != 0;
            may_be_given.then(|| self.take(|key| is_key(key, prefix, own)))?
        };
        take(key).or_else(|| take(other.get(1..)?))
    }

    /// Removes the first entry that is `wanted`, whatever its key.
    pub fn take_first(&mut self, wanted: impl Fn(&Entry) -> bool) -> Option<Entry<'t>> {
        Some(self.unread.remove(self.unread.iter().position(wanted)?))
    }

    pub fn has(&self, key: &str) -> bool {
        self.unread.iter().any(|entry| entry.is(key))
    }

    pub fn parse<T: Parameter>(&mut self, entry: Entry<'t>, default: Option<T>) -> Option<T> {
        let ignores_extra_values = self.ignores_extra_values_of.is_some_and(|key| entry.is(key));
        self.parse_value(entry.value, entry.value_span, ignores_extra_values, default)
    }

    pub fn parse_value<T: Parameter>(
        &mut self,
        value: &[u8],
        span: Span,
        ignores_extra_values: bool,
        default: Option<T>,
    ) -> Option<T> {
        let mut parser = Parser::new(value, self.vocabulary).in_file(self.text);
        let parsed = T::parse(&mut parser, default);
        self.has_assignment |= parser.has_assignment;
        let (value, faults) = match parsed {
            Ok(value) => {
                parser.accept(",");
                if ignores_extra_values {
                    parser.ignore_rest();
                }
                (Some(value), parser.finish())
            }
            Err(fault) => (None, parser.give_up(fault)),
        };
        for Fault { bytes, code, message } in faults {
            let report = if code == MISREAD { Self::warn } else { Self::refuse };
            report(self, span.part(bytes), code, message);
        }
        value
    }

    pub fn missing<T>(&mut self, key: &str) -> Option<T> {
        self.refuse(self.header, "missing-parameter", format!("`{key}` is required here"));
        None
    }

    pub fn refuse(&mut self, span: Span, code: &'static str, message: String) {
        self.problems.push(Problem::error(self.text.locate(span), code, message));
    }

    pub fn warn(&mut self, span: Span, code: &'static str, message: String) {
        self.problems.push(Problem::warning(self.text.locate(span), code, message));
    }

    /// Reports the entries that nothing asked for.
    pub fn finish(mut self, owner: &str) {
        for entry in std::mem::take(&mut self.unread) {
            let message = format!("{owner} has no parameter `{}`, so it is ignored", show(entry.key));
            self.warn(entry.key_span, "unknown-parameter", message);
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::script::sample::assert_loading_finds;

    #[test]
    fn keys_are_known_needed_and_given_once() {
        let text = "
            [Statedef 200]
            [State 200]
          ; ^^^^^^^^^^^ missing-parameter
            type = CtrlSet
            trigger1 = 1
            [State 200]
            type = VelSet
            trigger1 = 1
            x speed = 1
          ;   ^^^^^ misread-value
            x = 2
          ; ^ duplicate-parameter
            why = 3
          ; ^^^ unknown-parameter";
        assert_loading_finds(text);
    }
}
