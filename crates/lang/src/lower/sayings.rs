//! Sentences for the rules about whole lines, which the model has only as arithmetic.

use super::Lowering;
use crate::Region;
use crate::build::{Origin, Value, sure};
use crate::syntax::Node;
use loshu_messages::{Message, say};
use loshu_model::CellId;

impl Lowering<'_> {
    /// For a test such as `distinct(rows)`.
    pub(super) fn word_test_of_lines(&mut self, test: &str, arguments: &[Node], condition: &Value) {
        let [Node { tokens: [list], .. }] = arguments else { return };
        if self.scope.vocabulary.declared.contains(&list.text) || self.is_local(&list.text) {
            return;
        }
        let lines = match list.text.as_str() {
            "rows" => say::the_rows(),
            "columns" => say::the_columns(),
            _ => return,
        };
        let saying = match test {
            "distinct" => say::no_lines_alike(lines),
            "same" => say::all_lines_alike(lines),
            "increasing" => say::lines_rise(lines),
            "nondecreasing" => say::lines_never_fall(lines),
            _ => return,
        };
        self.sayings.extend(condition.id().map(|condition| (condition, saying)));
    }

    /// For a rule such as `runs(rows[2]) = [3, 1]`.
    pub(super) fn word_runs(&mut self, runs: &Value, sums: &Value, condition: &Value) {
        if let Some((condition, saying)) = condition.id().zip(self.saying_of_runs(runs, sums)) {
            self.sayings.push((condition, saying));
        }
    }

    fn saying_of_runs(&self, runs: &Value, sums: &Value) -> Option<Message> {
        let (Value::List(runs), Value::List(sums)) = (runs, sums) else { return None };
        let Origin::Runs(Value::List(source)) = &runs.origin else { return None };
        let sums: Vec<String> =
            sure(&sums.items)?.iter().map(|sum| Some(sum.integer()?.to_string())).collect::<Option<_>>()?;
        let cells: Vec<CellId> =
            sure(&source.items)?.iter().map(|item| self.builder.as_cell(item)).collect::<Option<_>>()?;
        let figure = self.figure.as_ref()?;
        if !cells.is_sorted_by(|a, b| a < b) || !figure.holes.is_empty() {
            return None;
        }
        let line = match figure.region(&cells)? {
            Region::Row(row) => say::along_row(row),
            Region::Column(column) => say::down_column(column),
            _ => return None,
        };
        Some(if sums.is_empty() { say::has_no_run(line) } else { say::runs_add_up_to(line, sums.join(", ")) })
    }
}
