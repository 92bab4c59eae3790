//! An actor's variables.

use crate::script::trigger::Bank;
use crate::script::value::Value;

/// The system variables follow the ordinary ones.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Variables {
    pub ints: [i32; Bank::Var.size() + Bank::SysVar.size()],
    pub floats: [f32; Bank::FVar.size() + Bank::SysFVar.size()],
}

impl Default for Variables {
    fn default() -> Self {
        Self { ints: [0; _], floats: [0.0; _] }
    }
}

impl Variables {
    /// Bottom for an index out of range.
    #[inline(always)]
    pub fn get(&self, bank: Bank, index: i32) -> Value {
        let ((vars, system_vars), (fvars, system_fvars)) =
            (self.ints.split_at(Bank::Var.size()), self.floats.split_at(Bank::FVar.size()));
        match bank {
            Bank::Var => vars.get(index as usize).copied().into(),
            Bank::SysVar => system_vars.get(index as usize).copied().into(),
            Bank::FVar => fvars.get(index as usize).copied().into(),
            Bank::SysFVar => system_fvars.get(index as usize).copied().into(),
        }
    }

    /// Does nothing for an index out of range.
    #[inline(always)]
    pub fn set(&mut self, bank: Bank, index: i32, value: Value) {
        match bank {
            _ if index as usize >= bank.size() => {}
            Bank::Var => self.ints[index as usize] = value.int(),
            Bank::SysVar => self.ints[Bank::Var.size() + index as usize] = value.int(),
            Bank::FVar => self.floats[index as usize] = value.float(),
            Bank::SysFVar => self.floats[Bank::FVar.size() + index as usize] = value.float(),
        }
    }

    /// A real is truncated before it is added to an integer (`controllers/varset-varadd`).
    pub fn add(&mut self, bank: Bank, index: i32, value: Value) {
        let sum = match self.get(bank, index) {
            Value::Int(old) => old.wrapping_add(value.int()).into(),
            old => (old.float() + value.float()).into(),
        };
        self.set(bank, index, sum);
    }

    /// Clears the system variables, and the others below the indices from which they persist between rounds.
    pub fn clear_below(&mut self, int_index: i32, float_index: i32) {
        self.ints[..(int_index.max(0) as usize).min(Bank::Var.size())].fill(0);
        self.floats[..(float_index.max(0) as usize).min(Bank::FVar.size())].fill(0.0);
        self.ints[Bank::Var.size()..].fill(0);
        self.floats[Bank::FVar.size()..].fill(0.0);
    }
}
