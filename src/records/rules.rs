//! Gomocup's numbers for the rules. Its protocol, its managers and their SGF all use them.

use crate::types::Rule;

const NUMBERS: [(i64, Rule); 5] = [
    (0, Rule::Freestyle),
    (1, Rule::Standard),
    (4, Rule::Renju),
    (8, Rule::Caro),
    (9, Rule::CaroExact),
];

pub fn numbered_rule(number: i64) -> Option<Rule> {
    NUMBERS.into_iter().find(|&(known, _)| known == number).map(|(_, rule)| rule)
}

pub fn rule_number(rule: Rule) -> Option<i64> {
    NUMBERS.into_iter().find(|&(_, known)| known == rule).map(|(number, _)| number)
}
