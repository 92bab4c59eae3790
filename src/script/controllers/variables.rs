//! Controllers of variables.

use crate::format::text::{Entry, after_prefix};
use crate::script::declaration::{Field, ParameterDeclaration, Reader, Spec, parameters};
use crate::script::expression::Expression;
use crate::script::names::Named;
use crate::script::parameter::{Float, Int};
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
        v: Option<Int>,
        /// The index of a real variable.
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
    fn read(reader: &mut Reader, prefix: &str, spec: Spec) -> Option<Self> {
        if reader.has("v") || reader.has("fv") {
            let Indexed { v, fv, value } = Indexed::read(reader, prefix, spec)?;
            return Some(Self { bank: if v.is_some() { Bank::Var } else { Bank::FVar }, index: v.or(fv)?, value });
        }
        let found = Bank::ALL.iter().find_map(|&(bank, name, _)| {
            let entry = reader.take(|key| index_in(key, name).is_some())?;
            Some((bank, entry, index_in(entry.key, name)?))
        });
        let Some((bank, entry, index)) = found else {
            reader.warn(reader.header, "missing-parameter", "no variable is named, so this does nothing".into());
            return None;
        };
        let value_position = entry.position.after(entry.key.len() - index.len());
        let index = reader.parse(Entry { value: index, value_position, ..entry }, None)?;
        Some(Self { bank, index, value: reader.parse(entry, None)? })
    }

    fn declare(prefix: &str, spec: Spec, declarations: &mut Vec<ParameterDeclaration>) {
        Indexed::declare(prefix, spec, declarations);
    }
}

/// The `(3)` of a key such as `var(3)`. Anything after it is ignored (`loading/keys-and-values`).
fn index_in<'a>(key: &'a [u8], bank: &str) -> Option<&'a [u8]> {
    let index = after_prefix(key, bank)?.trim_ascii_start();
    index.get(..=index.iter().rposition(|&byte| byte == b')')?).filter(|index| index.starts_with(b"("))
}
