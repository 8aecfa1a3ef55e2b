//! Puts one question to the engine for many puzzles and settings, and reports what goes wrong.

use loshu_engine::{Control, Method, Settings, Stats, Techniques, Thresholds};
use loshu_model::{Goal, Int, Model, Objective};
use loshu_oracle::{Case, Dice, Family, Truth, print, random_number, seeds, shrink};
use std::fmt::Debug;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

/// One puzzle, its right answers, and one way of asking.
#[derive(Clone, Copy)]
pub struct Trial<'a> {
    pub model: &'a Model,
    pub truth: &'a Truth,
    pub settings: &'a Settings,
    pub control: Control<'a>,
}

/// How the engine reached a right answer, or what was wrong with it.
pub type Verdict = Result<Stats, String>;
pub type Question = fn(Trial) -> Verdict;

impl<'a> Trial<'a> {
    pub fn in_classes(self) -> bool {
        self.model.up_to.is_some() && !self.settings.raw
    }

    /// What a sorted list holds.
    pub fn listed(self) -> Vec<&'a Vec<Int>> {
        if self.in_classes() { self.truth.classes() } else { self.truth.solutions().iter().collect() }
    }

    /// What a sorted list holds in place of each of `fillings`, which must all stand for different things.
    pub fn representatives(self, fillings: &[Vec<Int>]) -> Result<Vec<Vec<Int>>, String> {
        let mut least = Vec::new();
        for filling in fillings {
            let class = self.truth.class_of(filling).ok_or_else(|| format!("{filling:?} is no solution"))?;
            least.push(if self.in_classes() { class } else { filling }.clone());
        }
        least.sort();
        match least.windows(2).find(|pair| pair[0] == pair[1]) {
            Some(pair) => Err(format!("{:?} came twice", pair[0])),
            None => Ok(least),
        }
    }
}

pub fn agree<T: PartialEq + Debug>(what: &str, engine: T, oracle: T) -> Result<(), String> {
    let brief = |value: &T| format!("{value:?}").chars().take(300).collect::<String>();
    if engine == oracle { Ok(()) } else { Err(format!("{what}: {}, not {}", brief(&engine), brief(&oracle))) }
}

/// With these, small puzzles take the paths of large ones.
pub const LOW: Thresholds = Thresholds {
    instant: 0.0,
    cheapest_cut: 0.0,
    most_waste: f64::INFINITY,
    fewest_units: 24.0,
    fewest_counts: 24,
    short_listing: 0.0,
    most_entries: 200,
    fewest_shared_rows: 500,
    few_projections: 1,
    most_diagram_edges: 100,
    rows_an_edge: 0,
    least_outside_share: 0.03,
    ..Thresholds::USUAL
};

pub fn forced(method: Method) -> Settings {
    Settings { method: Some(method), thresholds: LOW, ..Settings::default() }
}

/// Fails unless `ran` holds for at least `percent` of the answers.
pub fn demand(what: &str, stats: &[Stats], percent: usize, ran: impl Fn(&Stats) -> bool) {
    let share = 100 * stats.iter().filter(|how| ran(how)).count() / stats.len();
    println!("{what}: {share}% of the answers");
    assert!(share >= percent, "{what}: only {share}% of the answers");
}

/// The automatic choice and each method: as users have them, and with every other setting at random.
pub fn all_settings(dice: &mut Dice) -> Vec<Settings> {
    let mut all = vec![Settings { techniques: Techniques::NONE, ..Settings::default() }];
    for method in std::iter::once(None).chain(Method::ALL.map(Some)) {
        let usual = method.map_or(Settings::default(), forced);
        all.extend([varied(&usual, dice), usual]);
    }
    all
}

pub fn varied(usual: &Settings, dice: &mut Dice) -> Settings {
    let [symmetry, implied_sums, parts, vectors, wide_vectors] = [(); 5].map(|()| dice.percent(50));
    Settings {
        threads: dice.pick(&[1, 1, 3]),
        memory: dice.pick(&[0, 300, 5000, 100_000, usual.memory, usual.memory]),
        techniques: Techniques { symmetry, implied_sums, parts, vectors, wide_vectors },
        thresholds: dice.pick(&[LOW, LOW, Thresholds::USUAL]),
        seed: dice.seed(),
        raw: dice.percent(25),
        ..usual.clone()
    }
}

/// Some of [`all_settings`], other ones for each puzzle, for questions that take long.
pub fn some_settings(dice: &mut Dice) -> Vec<Settings> {
    let all = all_settings(dice);
    dice.some(&all, 8..=8)
}

/// A round of questions.
pub struct Audit<'a> {
    pub question: Question,
    pub families: &'a [Family],
    /// How many puzzles of each family, unless `LOSHU_SEEDS` says otherwise.
    pub puzzles: u64,
    pub settings: &'a dyn Fn(&mut Dice) -> Vec<Settings>,
    /// Gives each puzzle a random objective, which is also the expression to tally.
    pub with_objective: bool,
}

impl Audit<'_> {
    /// Every family under [`all_settings`].
    pub fn of(question: Question, puzzles: u64) -> Self {
        Self { question, families: &Family::ALL, puzzles, settings: &all_settings, with_objective: false }
    }

    /// Panics with the first wrong answer in each family, or returns how each answer was reached.
    pub fn run(&self) -> Vec<Stats> {
        let (mut stats, mut failures) = (Vec::new(), 0);
        for &family in self.families {
            let mut outcomes = seeds(self.puzzles).map(|seed| self.try_puzzle(family, seed, &mut stats));
            if let Some(report) = outcomes.find_map(Result::err) {
                println!("{report}\n");
                failures += 1;
            }
        }
        println!("{} puzzles, {} answers", self.families.len() * seeds(self.puzzles).count(), stats.len());
        assert_eq!(failures, 0, "families with a wrong answer, as printed above");
        stats
    }

    fn try_puzzle(&self, family: Family, seed: u64, stats: &mut Vec<Stats>) -> Result<(), String> {
        let (mut case, dice) = (Case::clone(&case(family, seed)), &mut Dice::new(seed));
        if self.with_objective {
            let value = random_number(&mut case.model, dice);
            case.model.objective =
                Some(Objective { goal: dice.pick(&[Goal::Minimize, Goal::Maximize]), value });
        }
        for settings in (self.settings)(dice) {
            match ask(self.question, &case.model, &case.truth, &settings) {
                Ok(how) => stats.push(how),
                Err(fault) => {
                    let small =
                        if fault == HUNG { String::new() } else { self.cut_down(&case.model, &settings) };
                    return Err(format!(
                        "=== {family:?} {seed}: {fault}\n{settings:?}\n{}\n{small}",
                        case.text
                    ));
                }
            }
        }
        Ok(())
    }

    fn cut_down(&self, model: &Model, settings: &Settings) -> String {
        let fault = |model: &Model| ask(self.question, model, &Truth::of(model, 500_000)?, settings).err();
        let small = shrink(model, |model| fault(model).is_some());
        fault(&small).map_or(String::new(), |fault| format!("--- cut down: {fault}\n{}", print(&small)))
    }
}

/// Brute force is most of a test's time, so the tests share the usual puzzles.
pub fn case(family: Family, seed: u64) -> Arc<Case> {
    const SHARED_SEEDS: usize = 100;
    static CASES: [[OnceLock<Arc<Case>>; SHARED_SEEDS]; Family::ALL.len()] =
        [const { [const { OnceLock::new() }; SHARED_SEEDS] }; Family::ALL.len()];
    let make = || Arc::new(family.case(seed));
    CASES[family as usize].get(seed as usize).map_or_else(make, |shared| shared.get_or_init(make).clone())
}

const HUNG: &str = "it did not finish";

/// Asks once. A panic or an endless search is a fault like any other.
pub fn ask(question: Question, model: &Model, truth: &Truth, settings: &Settings) -> Verdict {
    let start = Instant::now();
    let hung = || start.elapsed() > Duration::from_secs(120);
    let progress = |share: f64| assert!((0.0..=1.0).contains(&share), "the progress is {share}");
    let trial = Trial { model, truth, settings, control: Control { stop: &hung, progress: &progress } };
    let verdict = catch_unwind(AssertUnwindSafe(|| question(trial))).unwrap_or_else(|panic| {
        let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
        Err(format!("a panic: {}", message.unwrap_or_default()))
    });
    verdict.map_err(|fault| if hung() { HUNG.into() } else { fault })
}
