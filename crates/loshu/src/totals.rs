//! Questions about an expression over all the solutions.

use crate::{Error, ErrorKind, Fraction, Integer, Puzzle, Solver, Stopped};
use loshu_engine::{Shortfall, distinct_fillings, distinct_lists, distinct_short_lists, distinct_values};
use loshu_messages::say;

/// Questions about an expression.
impl Solver {
    /// How many different values, or lists, `expression` takes on the single solutions. Those on which it is
    /// undefined are left out. The outer error is for an expression that makes no sense. If stopped, it has a
    /// lower bound.
    ///
    /// ```
    /// let puzzle = loshu::Puzzle::parse("free a, b in 2..5")?;
    /// assert_eq!(loshu::Solver::new().count_distinct(&puzzle, "a^b")??.to_string(), "15");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn count_distinct(
        &mut self,
        puzzle: &Puzzle,
        expression: &str,
    ) -> Result<Result<Integer, Stopped<Integer>>, Error> {
        let expression = puzzle.compiled().expression(expression).map_err(Error::from_lang)?;
        let distinct = self.ask(puzzle.complete(expression.model()), |model, settings, control| {
            if let Ok((_, value)) = expression.single() {
                return distinct_values(model, value, settings, control);
            }
            if let Some(cells) = expression.cells() {
                return distinct_fillings(model, &cells, settings, control);
            }
            if let Some((items, sorted)) = expression.items()
                && let Some(distinct) = distinct_short_lists(model, &items, sorted, settings, control)
            {
                return distinct;
            }
            distinct_lists(model, |filling| expression.key(filling), settings, control)
        });
        let Some(distinct) = distinct else { return Ok(Err(Stopped::with(Integer::default()))) };
        self.stats.0.absorb(&distinct.stats);
        Ok(Stopped::unless(distinct.exact, Integer(distinct.count)))
    }

    /// The sum of `expression` over the single solutions. The outer error is for an expression that makes no sense,
    /// is a list, or is undefined on a solution.
    ///
    /// ```
    /// let puzzle = loshu::Puzzle::parse("row 3")?;
    /// assert_eq!(loshu::Solver::new().sum(&puzzle, "number(board)")??.to_string(), "1332");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn sum(&mut self, puzzle: &Puzzle, expression: &str) -> Result<Result<Fraction, Stopped>, Error> {
        let expression = puzzle.compiled().expression(expression).map_err(Error::from_lang)?;
        let (model, value) = expression.single().map_err(Error::from_lang)?;
        let sum = self.ask(puzzle.complete(model), |model, settings, control| {
            loshu_engine::sum(model, value, settings, control)
        });
        let Some(sum) = sum else { return Ok(Err(Stopped::with(()))) };
        self.stats.0.absorb(&sum.stats);
        match sum.total {
            Ok(sum) => Ok(Ok(Fraction(sum))),
            Err(Shortfall::Stopped) => Ok(Err(Stopped::with(()))),
            Err(Shortfall::Undefined) => {
                Err(Error::saying(ErrorKind::Input, say::sum_is_undefined()).advising(say::guard_the_sum()))
            }
        }
    }
}
