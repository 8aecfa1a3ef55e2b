//! The manual's script for Slurm, which kills a task that takes more memory than it asked for.

use crate::support::bash;
use crate::{answer, loshu};

#[test]
fn the_script_runs_and_asks_for_more_memory_than_its_tables_may_take() {
    let manual = include_str!("../../docs/long-counts.md");
    let script =
        manual.split("```").find(|block| block.contains("#SBATCH")).unwrap().trim_start_matches("sh");
    let gigabytes = |option: &str| {
        let (_, rest) = script.split_once(option).unwrap();
        rest.split('G').next().unwrap().parse::<f64>().unwrap()
    };
    assert!(gigabytes("#SBATCH --mem=") >= 2.0 * gigabytes("--memory "));

    let folder = tempfile::tempdir().unwrap();
    let small = script.replace("n=22", "n=8").replace("/1000", "/2");
    for task in ["1", "2"] {
        let mut bash = bash(&small);
        bash.current_dir(&folder);
        answer(bash.env("SLURM_ARRAY_TASK_ID", task).env("SLURM_CPUS_PER_TASK", "1").output().unwrap());
    }
    let merged = loshu(folder.path(), &["merge", "shard-1.json", "shard-2.json"]).output();
    assert_eq!(answer(merged.unwrap()), "92");
}
