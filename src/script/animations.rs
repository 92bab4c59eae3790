//! The actions of one animation file, found by number and then referred to by index.

use foldhash::HashMap;

use crate::format::air::{self, Action};
use crate::format::problem::Problem;
use crate::format::text::Text;

#[derive(Clone, Debug, Default)]
pub struct Animations {
    /// Sorted by number.
    pub actions: Vec<Action>,
    indices: HashMap<i32, usize>,
    /// The numbers as the file has them.
    file_order: Vec<i32>,
}

impl Animations {
    pub fn compile(text: &Text, problems: &mut Vec<Problem>) -> Self {
        let mut actions = air::parse(text, &text.sections(), problems);
        // An action with no elements does not exist (`loading/animations`).
        actions.retain(|action| !action.elements.is_empty());
        let file_order = actions.iter().map(|action| action.number).collect();
        actions.sort_by_key(|action| action.number);
        Self { indices: actions.iter().map(|action| action.number).zip(0..).collect(), actions, file_order }
    }

    pub fn index_of(&self, number: i32) -> Option<usize> {
        self.indices.get(&number).copied()
    }

    /// The number of the action that stands where `number` does in another file.
    pub fn counterpart(&self, number: i32, other: &Self) -> Option<i32> {
        self.file_order.get(other.file_order.iter().position(|&own| own == number)?).copied()
    }

    pub fn get(&self, number: i32) -> Option<&Action> {
        self.index_of(number).map(|index| &self.actions[index])
    }
}
