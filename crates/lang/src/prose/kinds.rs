//! The words for a kind of clue that has none of its own: its look, and its condition.

use super::Speaker;
use super::phrase::{Grip, Phrase};
use crate::syntax::Function;
use crate::{ClueConstant, ClueKind, ClueShape, Colour, Style, printable};
use loshu_messages::{Message, say};

impl<'a> Speaker<'a> {
    pub(super) fn kind(&mut self, function: &'a Function<'a>) -> Option<Message> {
        let kind = function.kind.as_ref()?;
        let names: Vec<&str> = function.parameter_names().collect();
        let (cells, constants) = names.split_at(kind.shape.cell_parameters());
        let mut label = kind.label.clone();
        let mut defaults = Vec::new();
        for (at, &name) in constants.iter().enumerate() {
            let is_list = self
                .puzzle
                .clues
                .iter()
                .filter(|clue| clue.kind.name == kind.name)
                .any(|clue| matches!(clue.constants.get(at), Some(ClueConstant::List(_))));
            let letter = self.bind(name, usize::from(is_list));
            label = label.replace(&format!("{{{name}}}"), &letter);
            if let Some(default) = at.checked_sub(kind.required()).map(|at| &kind.defaults[at]) {
                defaults.push(format!("{letter} = {default}"));
            }
        }
        let look = self.look(kind, Some(&label));
        let subject = self.name_cells(kind, cells, look);
        let condition = self.phrase(&function.body)?.text;
        let has_two_sides = kind.shape == ClueShape::Edge && !kind.is_pointed();
        if has_two_sides || (self.uses_order && !kind.shape.takes_single_cells()) {
            self.note(say::order_of_clue_cells());
        }
        let sentence = say::for_each_clue(subject, condition);
        if defaults.is_empty() {
            return Some(sentence);
        }
        Some(say::sentences(sentence, say::without_label(self.and(defaults))))
    }

    /// Gives words to the parameters that are cells, and adds to the clue's `look` any that it takes to say so.
    fn name_cells(&mut self, kind: &ClueKind, names: &[&'a str], look: Message) -> Message {
        let depth = usize::from(!kind.shape.takes_single_cells());
        let &[first, second] = names else {
            let words = if depth == 0 { say::its_number() } else { say::its_numbers() };
            self.locals.push((names[0], Phrase::new(self.say(words), Grip::Name).with_depth(depth)));
            return look;
        };
        let [first, second] = [first, second].map(|name| self.bind(name, depth));
        match (kind.shape, kind.label.as_str()) {
            (ClueShape::Twins, _) => say::with_twins(look, first, second),
            (_, ">") => say::with_open_side(look, first, second),
            (_, "<") => say::with_open_side(look, second, first),
            _ => say::with_two_sides(look, first, second),
        }
    }

    /// Such as "green line with a bulb, marked n". Without a `label` it is any of the kind.
    pub(super) fn look(&self, kind: &ClueKind, label: Option<&str>) -> Message {
        let label = label.unwrap_or(if kind.constants.is_empty() { &kind.label } else { "" });
        let line = || say::coloured_line(colour(kind.colour));
        let has_label = !kind.label.is_empty();
        let look = match (kind.shape, kind.style) {
            _ if kind.is_pointed() => return say::look_of_sign(),
            (ClueShape::Cage, _) => say::clue_cage(),
            (ClueShape::Region, _) => say::look_of_region(),
            (ClueShape::Twins, _) => say::look_of_twins(),
            (ClueShape::Line, Style::Bulb) => say::with_bulb(line()),
            (ClueShape::Line, Style::Arrow) => say::with_arrow(line()),
            (ClueShape::Line, Style::Dashes) => say::with_dashes(line()),
            (ClueShape::Line, Style::Circles) => say::with_circles(line()),
            (ClueShape::Line, Style::Diamonds) => say::with_diamonds(line()),
            (ClueShape::Line, _) => line(),
            (ClueShape::Outside, Style::Slant) => say::look_of_slant(),
            (ClueShape::Outside, _) => say::look_of_outside(),
            (ClueShape::Edge, Style::Plain) if has_label => say::look_of_edge(),
            (ClueShape::Edge, Style::Nothing) => say::look_of_pair(),
            (ClueShape::Edge, Style::Black) => say::black_dot(),
            (ClueShape::Edge, _) => say::white_dot(),
            (ClueShape::Cell, Style::Plain) if has_label => say::look_of_cell(),
            (ClueShape::Cell, Style::Square) => say::look_of_square(),
            (ClueShape::Cell, _) => say::look_of_disc(),
            (ClueShape::Corner, Style::Black) => say::on_corner(say::black_dot()),
            (ClueShape::Corner, _) if has_label => say::on_corner(say::curve_circle()),
            (ClueShape::Corner, _) => say::on_corner(say::white_dot()),
        };
        if label.is_empty() { look } else { say::marked(look, printable(label)) }
    }
}

fn colour(colour: Colour) -> Message {
    match colour {
        Colour::Grey => say::colour_grey(),
        Colour::Green => say::colour_green(),
        Colour::Purple => say::colour_purple(),
        Colour::Blue => say::colour_blue(),
        Colour::Orange => say::colour_orange(),
        Colour::Teal => say::colour_teal(),
        Colour::Pink => say::colour_pink(),
        Colour::Red => say::colour_red(),
        Colour::Yellow => say::colour_yellow(),
    }
}
