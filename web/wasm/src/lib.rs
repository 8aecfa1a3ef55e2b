//! The `loshu` library behind one call that takes a question and gives a reply, both as JSON. Their
//! types are in the crate `loshu-protocol`.

mod clues;
mod constants;
mod convert;
mod counting;
mod dealing;
mod editing;
mod host;
mod lesson;
mod listing;
mod pasting;
mod pattern;
mod playing;
mod reading;
mod setback;
mod setting;
mod shaping;
mod sharing;
mod solving;
mod source;
mod teaching;

use convert::{language_of, picture};
use listing::Listing;
use loshu_protocol::{Answer, Question, Reply, Setback};
use setback::Outcome;
use source::puzzle_of;
use wasm_bindgen::prelude::wasm_bindgen;

/// Answers one worker's questions.
#[wasm_bindgen]
#[derive(Default)]
pub struct Answerer {
    listing: Option<Listing>,
}

#[wasm_bindgen]
impl Answerer {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        host::report_panics();
        Self::default()
    }

    /// Searches stop after `seconds`, which may be infinite.
    pub fn ask(&mut self, question: &str, seconds: f64) -> String {
        host::allow(seconds);
        let reply = match serde_json::from_str(question).map(|question| self.answer(question)) {
            Ok(Ok(answer)) => Reply::Answer(Box::new(answer)),
            Ok(Err(unanswered)) => Reply::Setback(unanswered.into()),
            Err(malformed) => Reply::Setback(Setback::Failed { cause: malformed.to_string() }),
        };
        serde_json::to_string(&reply).expect("a reply's only maps have strings as keys")
    }

    fn answer(&mut self, question: Question) -> Outcome<Answer> {
        Ok(match question {
            Question::Gallery {} => Answer::Gallery(reading::gallery()?),
            Question::Decode { bytes, encoding } => {
                Answer::Decode(loshu::decode(&bytes, encoding.as_deref())?)
            }
            Question::Import { text, titles } => Answer::Import(pasting::import(&text, &titles)?),
            Question::Write { source } => Answer::Write(editing::write(&source)?),
            Question::SetConstant { text, name, value } => {
                Answer::SetConstant(editing::set_constant(&text, &name, &value)?)
            }
            Question::ClueOffers { text, cells } => Answer::ClueOffers(clues::offers(&text, &cells)?),
            Question::EditClue { source, old, new } => {
                Answer::EditClue(clues::edit(source, old.as_ref(), new.as_ref())?)
            }
            Question::NeedlessClues { source } => {
                Answer::NeedlessClues(clues::needless(&puzzle_of(&source)?)?)
            }
            Question::Paste { text, board } => Answer::Paste(pasting::paste(&text, &board)?),
            Question::Reshape { source, change } => Answer::Reshape(shaping::reshape(&source, change)?),
            Question::Others { source, rules } => {
                Answer::Others(setting::others(&puzzle_of(&source)?, &rules)?)
            }
            Question::Another { source, first, rules, level, seed } => {
                let pattern = pattern::Pattern::of(&rules, &puzzle_of(&first)?)?;
                Answer::Another(setting::another(&puzzle_of(&source)?, &pattern, level, seed)?)
            }
            Question::Deal { text, first, level, seed } => {
                Answer::Deal(dealing::deal(&text, &first, level, seed)?)
            }
            Question::Read { source } => Answer::Read(Box::new(reading::read(&source)?)),
            Question::Draw { source } => {
                let puzzle = puzzle_of(&source)?;
                Answer::Draw(picture(&puzzle, || puzzle.to_svg()))
            }
            Question::Bracketings { source } => {
                Answer::Bracketings(playing::bracketings(&puzzle_of(&source)?))
            }
            Question::Clashes { source } => Answer::Clashes(playing::clashes(&puzzle_of(&source)?)),
            Question::Blockers { source, cells, value } => {
                Answer::Blockers(playing::blockers(&puzzle_of(&source)?, &cells, &value.parse()?)?)
            }
            Question::Judge { source, entries } => {
                Answer::Judge(playing::judge(&puzzle_of(&source)?, &entries)?)
            }
            Question::Standing { source, entries } => {
                Answer::Standing(playing::standing(&puzzle_of(&source)?, &entries)?)
            }
            Question::Instructions { source, language } => {
                Answer::Instructions(teaching::instructions(&puzzle_of(&source)?, language_of(language))?)
            }
            Question::Check { source } => Answer::Check(solving::check(&puzzle_of(&source)?)?),
            Question::Best { source } => Answer::Best(solving::best(&puzzle_of(&source)?)?),
            Question::CountBest { source } => Answer::CountBest(counting::count_best(&puzzle_of(&source)?)?),
            Question::Possible { source } => Answer::Possible(solving::possible(&puzzle_of(&source)?)?),
            Question::Count { source } => Answer::Count(counting::count(&puzzle_of(&source)?)),
            Question::Split { source, shards } => {
                Answer::Split(counting::split(&puzzle_of(&source)?, shards)?)
            }
            Question::Shard { split, number } => Answer::Shard(counting::shard(&split, number)?),
            Question::Merge { shards } => Answer::Merge(counting::merge(&shards)?),
            Question::List(wanted) => Answer::List(listing::page(&mut self.listing, wanted)?),
            Question::Explain { source, language, whole } => {
                let explain = if whole { teaching::explain } else { teaching::hint };
                Answer::Explain(explain(&puzzle_of(&source)?, language_of(language))?)
            }
            Question::Ways { language } => Answer::Ways(lesson::ways(language_of(language))),
            Question::Effort { source, way } => {
                Answer::Effort(lesson::effort(&puzzle_of(&source)?, way.parse()?)?)
            }
            Question::Moves { source, way, language } => {
                Answer::Moves(lesson::film(&puzzle_of(&source)?, way.parse()?, language_of(language)))
            }
            Question::Generate { order } => Answer::Generate(setting::batch(&order)?),
            Question::Worksheet { puzzles, layout, language } => {
                Answer::Worksheet(setting::worksheet(&puzzles, &layout, language_of(language))?)
            }
            Question::Share { source, language } => {
                Answer::Share(sharing::share(&source, language_of(language)))
            }
        })
    }
}
