//! Worked examples, and simulated matches whose true Elo is known.

use outflank_cli::arena::statistics::{Decision, Elo, Pairs, Sprt, score_of};
use rand::{RngExt, SeedableRng, rngs::SmallRng};

fn sprt(elo0: f64, elo1: f64) -> Sprt {
    Sprt { elo0, elo1, alpha: 0.05, beta: 0.05 }
}

fn shown(pairs: [u64; 5]) -> String {
    Elo::of(Pairs(pairs)).unwrap().to_string()
}

/// The pairs average 0.5375 with a variance of 0.06487, and t is 1.984: the score is within 0.0505.
#[test]
fn elo_agrees_with_a_worked_example() {
    let numbers = Elo::of(Pairs([5, 20, 40, 25, 10])).unwrap().numbers();
    assert_eq!(numbers.map(|elo| format!("{:.2}", elo.unwrap())), ["-9.06", "26.11", "61.82"]);
    assert_eq!(shown([5, 20, 40, 25, 10]), "+26 ± 35");
    assert_eq!(shown([10, 25, 40, 20, 5]), "-26 ± 35");
}

/// Ten pairs are swept with a chance of 5% at a score of 0.05^(1/10) = 0.741, which is 183 Elo.
#[test]
fn lopsided_results_have_finite_bounds() {
    assert_eq!(shown([0, 0, 0, 0, 10]), "> +183");
    assert_eq!(shown([50, 0, 0, 0, 0]), "< -484");
    assert!(shown([0, 0, 0, 2, 18]).starts_with("+636 (+202 to +"));
    assert_eq!(Elo::of(Pairs::default()), None);
    for code in 1..4u64.pow(5) {
        let pairs = Pairs(std::array::from_fn(|kind| {
            [0, 1, 12, 500_000][(code >> (2 * kind) & 3) as usize]
        }));
        let numbers: Vec<f64> = Elo::of(pairs).unwrap().numbers().into_iter().flatten().collect();
        assert!(
            numbers.iter().all(|elo| elo.is_finite()) && numbers.is_sorted_by(|a, b| a < b),
            "{pairs:?}"
        );
        assert!(sprt(-5.0, 10.0).ratio(pairs).is_finite(), "{pairs:?}");
    }
}

#[test]
fn the_likelihood_ratio_agrees_with_worked_examples() {
    let ratio = |test: Sprt, pairs| format!("{:.2}", test.ratio(Pairs(pairs)));
    // The values that fastchess's tests give for its logistic model.
    assert_eq!(ratio(sprt(0.5, 2.5), [223, 9863, 21279, 10037, 246]), "-3.07");
    assert_eq!(ratio(sprt(0.0, 2.0), [871, 26175, 55983, 26678, 821]), "-4.98");
    // From maximising both likelihoods with a general constrained optimiser.
    assert_eq!(ratio(sprt(0.0, 10.0), [5, 20, 40, 25, 10]), "0.67");
    assert_eq!(ratio(sprt(-10.0, 0.0), [125, 16, 251, 8, 100]), "-1.36");
    let bounds = Sprt { alpha: 0.05, beta: 0.1, ..sprt(0.0, 1.0) }.bounds();
    assert_eq!(bounds.map(|bound| format!("{bound:.3}")), ["-2.251", "2.890"]);
}

/// Adds a pair whose opening favours one colour, which makes its two games depend on each other.
fn play_pair(pairs: &mut Pairs, elo: f64, random: &mut SmallRng) {
    const DRAWS: f64 = 0.06;
    let (score, bias) = (score_of(elo), random.random_range(-0.3..0.3));
    let half_points = [score + bias, score - bias].map(|expected| {
        let luck: f64 = random.random();
        usize::from(luck < expected - DRAWS / 2.0) + usize::from(luck < expected + DRAWS / 2.0)
    });
    pairs.0[half_points[0] + half_points[1]] += 1;
}

/// The shares of simulated matches that accept H1 when H0 is true, and H0 when H1 is.
fn error_rates(test: Sprt, matches: usize) -> [f64; 2] {
    let mut random = SmallRng::seed_from_u64(4);
    [(test.elo0, Decision::H1), (test.elo1, Decision::H0)].map(|(elo, wrong)| {
        let is_wrong = |_: &usize| {
            let mut pairs = Pairs::default();
            loop {
                play_pair(&mut pairs, elo, &mut random);
                if let Some(decision) = test.decide(pairs) {
                    return decision == wrong;
                }
            }
        };
        (0..matches).filter(is_wrong).count() as f64 / matches as f64
    })
}

#[test]
fn simulated_tests_err_as_often_as_they_state() {
    let [alpha, beta] = error_rates(Sprt { beta: 0.15, ..sprt(0.0, 50.0) }, 1500);
    assert!((0.03..0.065).contains(&alpha) && (0.11..0.17).contains(&beta), "{alpha}, {beta}");
}

#[test]
#[ignore = "takes minutes; it gives the figures in docs/arena.md"]
fn error_rates_over_many_matches() {
    let rates = error_rates(sprt(0.0, 20.0), 10_000);
    println!("alpha and beta: {rates:?}");
    assert!(rates.iter().all(|rate| (0.04..0.056).contains(rate)));
}

#[test]
fn the_interval_holds_the_truth_in_95_of_100_matches() {
    let mut random = SmallRng::seed_from_u64(5);
    for (count, most) in [(3, 1.0), (10, 1.0), (20, 0.98), (200, 0.965)] {
        let is_held = |_: &usize| {
            let mut pairs = Pairs::default();
            (0..count).for_each(|_| play_pair(&mut pairs, 100.0, &mut random));
            let [low, _, high] = Elo::of(pairs).unwrap().numbers();
            low.is_none_or(|low| low < 100.0) && high.is_none_or(|high| high > 100.0)
        };
        let share = (0..3000).filter(is_held).count() as f64 / 3000.0;
        assert!((0.935..=most).contains(&share), "{share} with {count} pairs");
    }
}
