//! Controllers of variables.

use crate::format::text::Entry;
use crate::script::declaration::{Field, ParameterDeclaration, Reader, Spec, parameters};
use crate::script::expression::Expression;
use crate::script::kind::Kind;
use crate::script::parameter::{Float, Int, Parameter};
use crate::script::parser::{Parsed, Parser};
use crate::script::trigger::Bank;

parameters! {
    /// Sets a variable.
    VarSet {
        /// Which, and to what.
        assignment as "": Assignment,
    }

    /// Adds to a variable.
    VarAdd {
        /// Which, and how much.
        assignment as "": Assignment,
    }

    /// Sets a variable of a helper's parent.
    ParentVarSet {
        /// Which, and to what.
        assignment as "": Assignment,
    }

    /// Adds to a variable of a helper's parent.
    ParentVarAdd {
        /// Which, and how much.
        assignment as "": Assignment,
    }

    /// Sets an integer variable to a random number.
    VarRandom {
        /// The variable's index.
        #[refers(Variable(Var))]
        v: Int,
        /// The least and the greatest number, or just the greatest; 0, 1000 by default.
        range: [Option<Int>; 2],
    }

    /// Sets a run of variables to one value.
    VarRangeSet {
        /// The value, for integer variables.
        value: Option<Int>,
        /// The value, for real variables.
        fvalue: Option<Float>,
        /// The first index.
        first: Int = "0",
        /// The last index; by default the last there is.
        last: Option<Int>,
    }

    /// The long way to name a variable.
    Indexed {
        /// The index of an integer variable.
        #[refers(Variable(Var))]
        v: Option<Int>,
        /// The index of a real variable.
        #[refers(Variable(FVar))]
        fv: Option<Int>,
        /// The value. Or write it all as `var(n) = value`, with any kind of variable.
        value: Expression,
    }
}

/// A variable and a value, written as `var(3) = 1` or as `v = 3` and `value = 1`.
#[derive(Clone, Debug, PartialEq)]
pub struct Assignment {
    pub bank: Bank,
    pub index: Int,
    pub value: Expression,
}

impl Field for Assignment {
    /// `value` decides which way it is written (`crowd-rules/varset-with-two-spellings`).
    fn read(reader: &mut Reader, prefix: &str, spec: Spec) -> Option<Self> {
        let has_value = reader.has("value");
        if !has_value && let Some(entry) = reader.take_first(|entry| entry.names_variable()) {
            return reader
                .parse(Entry { value: entry.line, value_span: entry.span(), ..entry }, None)
                .map(|Short(own)| own);
        }
        if has_value && !reader.has("v") && !reader.has("fv") {
            reader.take(|key| key.eq_ignore_ascii_case(b"value"));
            let message = "`value` needs `v` or `fv`; without one, this is read as `var(0) = 0`";
            reader.warn(reader.header, "missing-parameter", message.into());
            return Some(Self { bank: Bank::Var, index: Int(Expression::ZERO), value: Expression::ZERO });
        }
        let Indexed { v, fv, value } = Indexed::read(reader, prefix, spec)?;
        let bank = if v.is_some() { Bank::Var } else { Bank::FVar };
        Some(Self { bank, index: v.or(fv).or_else(|| reader.missing("v"))?, value })
    }

    fn declare(prefix: &str, spec: Spec, declarations: &mut Vec<ParameterDeclaration>) {
        Indexed::declare(prefix, spec, declarations);
    }
}

/// A whole line such as `var(3) = 1`.
struct Short(Assignment);

impl Parameter for Short {
    fn kinds() -> Vec<Kind> {
        Expression::kinds()
    }

    fn parse(parser: &mut Parser, _: Option<Self>) -> Parsed<Self> {
        let (bank, index) = parser.variable_and_equals()?;
        Ok(Self(Assignment { bank, index: Int(index), value: parser.expression()? }))
    }
}
