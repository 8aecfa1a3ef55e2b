//! Claims as sentences, for a worksheet's instructions and for the steps that cite them.

use crate::claims::{Claim, Place};
use loshu_lang::{CurveKind, Figure, Region, Shape};
use loshu_messages::{Language, Message, say};
use loshu_model::{Domain, Int};

fn is_chinese(symbol: char) -> bool {
    matches!(symbol, '\u{3400}'..='\u{9fff}')
}

#[derive(Clone, Copy)]
pub struct Writer(pub Language);

impl Writer {
    /// A set in more runs than this is cut short.
    pub const MOST_RUNS: usize = 200;

    pub fn say(self, message: Message) -> String {
        message.text(self.0)
    }

    /// A sentence made of the steps' words, with the spaces that an instruction has between Chinese and a formula.
    pub fn spaced(self, sentence: &str) -> String {
        if self.0 != Language::Chinese {
            return sentence.into();
        }
        let is_formula =
            |symbol: char| symbol.is_ascii_graphic() || "□○−⁰¹²³⁴⁵⁶⁷⁸⁹₀₁₂₃₄₅₆₇₈₉×÷".contains(symbol);
        let mut text = String::new();
        for symbol in sentence.chars() {
            if let Some(last) = text.chars().next_back()
                && (is_chinese(last) && is_formula(symbol) && symbol != ')'
                    || is_formula(last) && last != '(' && is_chinese(symbol))
            {
                text.push(' ');
            }
            text.push(symbol);
        }
        text
    }

    /// The reverse, for words that go into a step.
    pub(super) fn unspaced(self, words: &str) -> String {
        let mut text = String::new();
        for (at, part) in words.split(' ').enumerate() {
            let is_beside_chinese = text.ends_with(is_chinese) || part.starts_with(is_chinese);
            if at > 0 && !(self.0 == Language::Chinese && is_beside_chinese) {
                text.push(' ');
            }
            text += part;
        }
        text
    }

    /// The rule of a path through one of the figure's lists of pairs.
    pub fn path(self, pairs: &str) -> String {
        self.say(match pairs {
            "knight" => say::path_of_knight(),
            "touching" => say::path_of_king(),
            _ => say::path_of_neighbours(),
        })
    }

    /// `a, b and c`.
    pub fn list(self, items: impl IntoIterator<Item = String>) -> String {
        let items: Vec<String> = items.into_iter().collect();
        match &items[..] {
            [most @ .., last] if !most.is_empty() => {
                self.say(say::list_ending(most.join(&self.say(say::list_comma())), last))
            }
            _ => items.concat(),
        }
    }

    /// `1 to 6, 8 and 9`.
    pub fn numbers(self, values: &Domain) -> String {
        let run = |(low, high): &(Int, Int)| match high - low {
            gap if gap.is_zero() => vec![low.to_string()],
            gap if gap.is_one() => vec![low.to_string(), high.to_string()],
            _ => vec![self.say(say::from_to(low, high))],
        };
        let mut items: Vec<String> = values.ranges().iter().take(Self::MOST_RUNS).flat_map(run).collect();
        if values.ranges().len() > Self::MOST_RUNS {
            items.push(self.say(say::so_on()));
        }
        self.list(items)
    }

    /// What `claim` says of these places.
    pub fn claim(self, claim: &Claim, places: &[Place], figure: &Figure) -> String {
        let subject = self.places(places, figure);
        let are_lines = match places.first() {
            Some(&Place::One(Region::Curve(index))) => figure.curves[index].kind != CurveKind::Area,
            first => matches!(first, Some(Place::Every("lines" | "circles"))),
        };
        let of_numbers = |claim: Message| {
            if are_lines { say::numbers_on(&subject, claim) } else { say::numbers_in(&subject, claim) }
        };
        self.say(match claim {
            Claim::Different => of_numbers(say::are_different()),
            Claim::Sum(total) => of_numbers(say::add_up_to(total)),
            Claim::Product(total) => of_numbers(say::multiply_to(total)),
            Claim::SameSums(_) => of_numbers(say::have_same_sum()),
            Claim::SameProducts(_) => of_numbers(say::have_same_product()),
            Claim::DifferentSums(_) => of_numbers(say::have_different_sums()),
            Claim::PrimeSum => of_numbers(say::have_prime_sum()),
            Claim::SquareSum => of_numbers(say::have_square_sum()),
            Claim::Consecutive => of_numbers(say::follow_in_any_order()),
            Claim::GapIsNot(gap) => of_numbers(say::do_not_differ_by(gap)),
            Claim::GapOver(gap) => of_numbers(say::differ_by_more(gap)),
            Claim::GapAtLeast(gap) => of_numbers(say::differ_by_at_least(gap)),
            Claim::Less => {
                let orders = places.iter().map(|&place| Self::order(place));
                return orders.reduce(say::sentences).map(|all| self.say(all)).unwrap_or_default();
            }
            Claim::SumOfRest => say::sum_of_two_under(),
            Claim::GapOfRest => say::gap_of_two_under(),
        })
    }

    fn order(place: Place) -> Message {
        match place {
            Place::Every("rows") => say::rows_increase(),
            Place::Every("columns") => say::columns_increase(),
            _ => say::less_than_two_under(),
        }
    }

    /// `each row and column`, or `row 1 and the corners`.
    pub(super) fn places(self, places: &[Place], figure: &Figure) -> String {
        let shape = figure.shape;
        let name = |(at, place): (usize, &Place)| match *place {
            Place::Every(list) if at == 0 => say::each(member(list, shape)),
            Place::Every(list) => member(list, shape),
            Place::One(region) => Self::region(region, figure),
        };
        self.list(places.iter().enumerate().map(name).map(|name| self.say(name)))
    }

    fn region(region: Region, figure: &Figure) -> Message {
        match region {
            Region::Row(number) => say::in_row(number),
            Region::Column(number) => say::in_column_numbered(number),
            Region::Box(number) => say::in_box(number),
            Region::Line(number) => say::on_line_numbered(number),
            Region::Diagonal => say::on_diagonal(),
            Region::Antidiagonal => say::on_antidiagonal(),
            Region::Corners => say::in_corners(),
            Region::Curve(index) => {
                let name = figure.curve_name(index).unwrap_or_else(|| figure.curves[index].kind.noun());
                if figure.curves[index].kind == CurveKind::Area {
                    say::in_area(name)
                } else {
                    say::on_curve(name)
                }
            }
            Region::Board => say::in_whole_figure(),
        }
    }
}

/// What one of a list is called: in English after "each", and in Chinese whole.
fn member(list: &str, shape: Shape) -> Message {
    match (list, shape) {
        ("rows", _) => say::each_row(),
        ("columns", _) => say::each_column(),
        ("across", _) => say::each_stretch_across(),
        ("down", _) => say::each_stretch_down(),
        ("diagonals", _) => say::each_diagonal(),
        ("broken_diagonals", _) => say::each_broken_diagonal(),
        ("slants", _) => say::each_slant(),
        ("boxes", _) => say::each_box(),
        ("touching", _) => say::each_touching_pair(),
        ("adjacent", Shape::Grid { .. }) => say::each_adjacent_pair(),
        ("adjacent", Shape::Own(_)) => say::each_joined_pair(),
        ("knight", _) => say::each_knight_pair(),
        ("circles", _) => say::each_circle(),
        ("areas", _) => say::each_area(),
        ("adjacent", _) => say::each_pair_of_neighbours(),
        (_, Shape::Triangle(_)) => say::each_side(),
        _ => say::each_straight_line(),
    }
}
