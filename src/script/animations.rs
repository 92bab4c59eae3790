//! The actions of one animation file, found by number and then referred to by index.

use crate::format::air::{self, Action};
use crate::format::problem::Problem;
use crate::format::text::Text;

#[derive(Clone, Debug, Default)]
pub struct Animations {
    /// Sorted by number.
    pub actions: Vec<Action>,
    numbers: Vec<i32>,
}

impl Animations {
    pub fn compile(text: &Text, problems: &mut Vec<Problem>) -> Self {
        let mut actions = air::parse(text, &text.sections(), problems);
        // An action with no elements does not exist (`loading/animations`).
        actions.retain(|action| !action.elements.is_empty());
        actions.sort_by_key(|action| action.number);
        Self { numbers: actions.iter().map(|action| action.number).collect(), actions }
    }

    pub fn index_of(&self, number: i32) -> Option<usize> {
        self.numbers.binary_search(&number).ok()
    }

    pub fn get(&self, number: i32) -> Option<&Action> {
        self.index_of(number).map(|index| &self.actions[index])
    }
}
