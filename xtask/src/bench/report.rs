//! Prints figures as they are measured.

use super::measure::Cost;

pub fn work(title: &str) {
    println!("\n{title}");
}

fn figures(who: &str, cost: Cost) -> String {
    let Cost {
        cpu, wall, peak, ..
    } = cost;
    format!("  {who:<34}{cpu:>8.3} s CPU{wall:>9.3} s wall{peak:>7.0} MB")
}

pub fn ours(who: &str, cost: Cost) {
    println!("{}", figures(who, cost));
}

/// A peer or a limit, and how many times each of our costs it takes.
pub fn beside(who: &str, cost: Option<Cost>, ours: &[Cost]) {
    let Some(cost) = cost else { return };
    let ratios = |part: fn(&Cost) -> f64| {
        let each = ours
            .iter()
            .map(|ours| format!("{:.1}x", part(&cost) / part(ours)));
        Vec::from_iter(each).join("/")
    };
    let (cpu, wall, peak) = (
        ratios(|it| it.cpu),
        ratios(|it| it.wall),
        ratios(|it| it.peak),
    );
    println!(
        "{}   CPU {cpu}, wall {wall}, memory {peak}",
        figures(who, cost)
    );
}

pub fn fact(text: impl std::fmt::Display) {
    println!("  {text}");
}
