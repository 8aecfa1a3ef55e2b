//! Puts one question to the engine for many puzzles and settings, and reports what goes wrong.

use loshu_engine::{Control, Feature, Method, Settings, Stats, Techniques, Thresholds};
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

    /// How many classes there are, if the answer goes by classes.
    pub fn classes(self) -> Option<usize> {
        if self.in_classes() { Some(self.truth.classes().len()) } else { None }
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
    head_start: 0.0,
    // A look stands for far more than a small puzzle's whole work, so outsiders would win every time.
    best_odds: 0.01,
    ..Thresholds::USUAL
};

/// With these, the racers that usually wait join before a small puzzle is over.
pub const EAGER: Thresholds = Thresholds { turn: 100.0, first_count_delay: 0.0, ..LOW };

pub fn forced(method: Method) -> Settings {
    Settings { method: Some(method), thresholds: LOW, ..Settings::default() }
}

/// Fails unless `ran` holds for at least `percent` of the answers.
pub fn demand(what: &str, stats: &[Stats], percent: usize, ran: impl Fn(&Stats) -> bool) {
    let share = 100 * stats.iter().filter(|how| ran(how)).count() / stats.len();
    println!("{what}: {share}% of the answers");
    assert!(share >= percent, "{what}: only {share}% of the answers");
}

/// Fails unless at least `percent` of the answers took that path.
pub fn demand_feature(feature: Feature, stats: &[Stats], percent: usize) {
    demand(&format!("{feature:?}"), stats, percent, |how| how.features.contains(&feature));
}

/// Forcing one of these in a race only repeats the automatic race.
const ONLY_COUNTING: [Method; 9] = [
    Method::MemoByCell,
    Method::MemoByValue,
    Method::MemoByPath,
    Method::MemoByCover,
    Method::MemoByRank,
    Method::MemoByLine,
    Method::Sparse,
    Method::Join,
    Method::Lines,
];

/// Forcing one of these in a count repeats the automatic choice, or is left to the audit of rivals.
pub const ONLY_FINDING: [Method; 3] = [Method::Local, Method::Diagrams, Method::Clauses];

/// The automatic choice and each method but the `idle` ones: as users have them, and with every other
/// setting at random.
pub fn settings_without(idle: &[Method], dice: &mut Dice) -> Vec<Settings> {
    let mut all = vec![
        Settings { techniques: Techniques::NONE, ..Settings::default() },
        Settings { thresholds: LOW, ..Settings::default() },
        varied(&Settings::default(), dice),
        Settings::default(),
    ];
    for method in Method::ALL.into_iter().filter(|method| !idle.contains(method)) {
        all.extend(plain_and_varied(method, dice));
    }
    all
}

pub fn all_settings(dice: &mut Dice) -> Vec<Settings> {
    settings_without(&[], dice)
}

pub fn counting_settings(dice: &mut Dice) -> Vec<Settings> {
    settings_without(&ONLY_FINDING, dice)
}

pub fn racing_settings(dice: &mut Dice) -> Vec<Settings> {
    settings_without(&ONLY_COUNTING, dice)
}

pub fn plain_and_varied(method: Method, dice: &mut Dice) -> Vec<Settings> {
    vec![forced(method), varied(&forced(method), dice)]
}

pub fn varied(usual: &Settings, dice: &mut Dice) -> Settings {
    let [symmetry, implied_sums, parts, vectors, wide_vectors] = [(); 5].map(|()| dice.percent(50));
    Settings {
        threads: dice.pick(&[1, 1, 1, 1, 3, 4]),
        memory: dice.pick(&[0, 300, 5000, 100_000, usual.memory, usual.memory]),
        techniques: Techniques { symmetry, implied_sums, parts, vectors, wide_vectors },
        thresholds: dice.pick(&[LOW, EAGER, Thresholds::USUAL]),
        seed: dice.seed(),
        raw: dice.percent(25),
        ..usual.clone()
    }
}

/// Some of [`counting_settings`], other ones for each puzzle, for questions that take long.
pub fn some_settings(dice: &mut Dice) -> Vec<Settings> {
    let all = counting_settings(dice);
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
    /// Every family under [`counting_settings`].
    pub fn of(question: Question, puzzles: u64) -> Self {
        Self {
            question,
            families: &Family::ALL,
            puzzles,
            settings: &counting_settings,
            with_objective: false,
        }
    }

    /// Panics with the first wrong answer in each family, or returns how each answer was reached.
    pub fn run(&self) -> Vec<Stats> {
        let mut stats = Vec::new();
        let mut failures = 0;
        for &family in self.families {
            for seed in seeds(self.puzzles) {
                match self.try_puzzle(family, seed) {
                    Ok(how) => stats.extend(how),
                    Err(report) => {
                        println!("{report}\n");
                        failures += 1;
                        break;
                    }
                }
            }
        }
        println!("{} puzzles, {} answers", self.families.len() * seeds(self.puzzles).count(), stats.len());
        assert_eq!(failures, 0, "families with a wrong answer, as printed above");
        stats
    }

    fn try_puzzle(&self, family: Family, seed: u64) -> Result<Vec<Stats>, String> {
        let mut case = Case::clone(&case(family, seed));
        let dice = &mut Dice::new(seed);
        if self.with_objective {
            let value = random_number(&mut case.model, dice);
            case.model.objective =
                Some(Objective { goal: dice.pick(&[Goal::Minimize, Goal::Maximize]), value });
        }

        let mut stats = Vec::new();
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
        Ok(stats)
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
    match CASES.get(family as usize).and_then(|cases| cases.get(seed as usize)) {
        Some(shared) => shared.get_or_init(make).clone(),
        None => make(),
    }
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
