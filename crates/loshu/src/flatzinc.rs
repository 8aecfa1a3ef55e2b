//! Puzzles that were written in MiniZinc.

use crate::{Error, Puzzle};
use loshu_flatzinc::Flat;

/// What a puzzle keeps of the FlatZinc that it was read from.
pub(crate) struct Origin {
    pub text: String,
}

impl Puzzle {
    /// Reads FlatZinc, as text or as JSON. The cells are its output variables.
    ///
    /// It is an error of the kind [`Limit`](crate::ErrorKind::Limit) if the program needs floats or
    /// set variables, if a variable has no bounds that follow from the rules, or if the output
    /// variables cannot be shown to determine the others.
    ///
    /// ```
    /// let text = "var 1..9: x :: output_var; var 1..9: y; constraint int_times(y, y, x); solve satisfy;";
    /// let puzzle = loshu::Puzzle::from_flatzinc(text)?;
    /// assert_eq!(loshu::Solver::new().count(&puzzle)?.to_string(), "3");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_flatzinc(text: &str) -> Result<Self, Error> {
        Self::from_compiled_minizinc(text, None, false)
    }

    /// For the command, and not stable. `names` are the text of the model's `.ozn`, and its output variables.
    /// With `bears_repeats` any hidden variables will do: solutions that differ only in them are one, though
    /// most questions must then tell solutions apart one by one.
    #[doc(hidden)]
    pub fn from_compiled_minizinc(
        text: &str,
        names: Option<(&str, &[String])>,
        bears_repeats: bool,
    ) -> Result<Self, Error> {
        let read = || {
            let mut flat = Flat::read(text)?;
            if let Some((ozn, variables)) = names {
                flat.name_outputs(ozn, variables);
            }
            let mut puzzle = loshu_lang::Puzzle::default();
            puzzle.model = if bears_repeats { flat.model() } else { flat.exact_model() }?;
            Ok(Puzzle::new(puzzle, Some(Origin { text: text.to_owned() })))
        };
        read().map_err(|error| Error::from_flatzinc(error, text))
    }
}

impl Error {
    /// For the command, and not stable: the error, with its place quoted from `text`.
    #[doc(hidden)]
    pub fn from_flatzinc(error: loshu_flatzinc::Error, text: &str) -> Self {
        let loshu_flatzinc::Error { cause, hint, span, is_limit } = error;
        let mut error =
            if is_limit { loshu_lang::Error::limit(cause) } else { loshu_lang::Error::new(cause) };
        if let Some(hint) = hint {
            error = error.with_hint(hint);
        }
        if let Some(span) = span {
            error = error.at(span).locate(text, 1);
        }
        Self::from_lang(error)
    }
}
