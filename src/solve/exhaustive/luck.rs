//! Dice that go through every outcome of a turn, one after another.

use crate::adventure::{Blow, D20, Duel, Event, Fortune, Observer, Standing, View};
use crate::solve::fights;
use crate::solve::snapshot::Wounds;

/// A fight with more outcomes than this is not followed.
const MOST_OUTCOMES: usize = 20_000;
/// For a standoff that only a long run of misses brings about.
const SURPRISE_OF_A_MIRACLE: f64 = 200.0;

/// Play the turn, and again from the same state for as long as [`Luck::try_next`] says so.
pub(super) struct Luck {
    wounds: Wounds,
    /// Whether a monster that is attacked may strike first, standing in for one woken by the noise
    /// of a thing that is left out of the search.
    stands_in_for_noise: bool,
    /// For each question of this turn, the answer being tried and how many there are.
    answers: Vec<(usize, usize)>,
    asked: usize,
    last_fight: Option<(Duel, Vec<(Standing, f64)>)>,
    /// About minus the logarithm of this outcome's probability.
    pub(super) surprise: f64,
    pub(super) health_lost_in_fights: i64,
    /// Whether some outcomes were left out, so that the turn proves nothing.
    pub(super) has_given_up: bool,
}

impl Luck {
    pub(super) fn new(wounds: Wounds, stands_in_for_noise: bool) -> Luck {
        Luck {
            wounds,
            stands_in_for_noise,
            answers: Vec::new(),
            asked: 0,
            last_fight: None,
            surprise: 0.0,
            health_lost_in_fights: 0,
            has_given_up: false,
        }
    }

    /// Moves on to the next outcome. `false` if there is none, and then it is ready for a new turn.
    pub(super) fn try_next(&mut self) -> bool {
        (self.asked, self.surprise, self.health_lost_in_fights) = (0, 0.0, 0);
        while let Some((answer, count)) = self.answers.pop() {
            if answer + 1 < count {
                self.answers.push((answer + 1, count));
                return true;
            }
        }
        false
    }

    fn choose(&mut self, count: usize) -> usize {
        if self.asked == self.answers.len() {
            self.answers.push((0, count));
        }
        self.asked += 1;
        self.answers[self.asked - 1].0
    }

    fn happens(&mut self, cases: u32, out_of: u32) -> bool {
        if cases == 0 || cases >= out_of {
            return cases > 0;
        }
        let happens = self.choose(2) == 0;
        let cases = if happens { cases } else { out_of - cases };
        self.surprise += (f64::from(out_of) / f64::from(cases)).ln();
        happens
    }

    /// The ways to survive a fight, each with its surprise.
    fn survivals(&self, duel: &Duel) -> Vec<(Standing, f64)> {
        let Standing { player, monster } = duel.start;
        let after = |taken: i64, dealt: i64| Standing {
            player: player - taken,
            monster: monster - dealt,
        };
        let counts_wounds = self.wounds == Wounds::Counted;
        let kept = if counts_wounds { MOST_OUTCOMES + 1 } else { 1 };
        let costs =
            fights::winning_costs(duel, duel.vigilance.is_some() || self.stands_in_for_noise);
        let wins = costs.take(kept).map(|cost| {
            let deviation = match counts_wounds {
                true => fights::deviation(duel, cost),
                false => fights::deviation(duel, player).min(0.0),
            };
            (after(cost, monster), deviation * deviation / 2.0)
        });
        let standoffs = fights::standoff(duel)
            .into_iter()
            .flat_map(|[taken, dealt]| {
                let pairs = taken
                    .take(kept)
                    .flat_map(move |taken| dealt.clone().map(move |dealt| (taken, dealt)));
                pairs.map(|(taken, dealt)| (after(taken, dealt), SURPRISE_OF_A_MIRACLE))
            });
        wins.chain(standoffs).take(MOST_OUTCOMES + 1).collect()
    }
}

impl Fortune for Luck {
    fn wakes(&mut self, vigilance: u32) -> bool {
        self.happens(vigilance, D20)
    }

    fn chance(&mut self, per_cent: u32) -> bool {
        self.happens(per_cent, 100)
    }

    /// A lost fight leads nowhere, so it is followed only when there is no other outcome.
    fn fight(&mut self, duel: &Duel, _: &mut dyn FnMut(Blow)) -> Standing {
        let known = self.last_fight.take().filter(|(last, _)| last == duel);
        let outcomes = known.map_or_else(|| self.survivals(duel), |(_, outcomes)| outcomes);
        self.has_given_up |= outcomes.len() > MOST_OUTCOMES;
        let (standing, surprise) = match outcomes.len() {
            count @ 1..=MOST_OUTCOMES => outcomes[self.choose(count)],
            _ => (
                Standing {
                    player: 0,
                    ..duel.start
                },
                0.0,
            ),
        };
        self.last_fight = Some((*duel, outcomes));
        self.surprise += surprise;
        self.health_lost_in_fights += duel.start.player - standing.player;
        standing
    }
}

/// Adds up the health that rules take in a turn.
#[derive(Default)]
pub(super) struct Harm(pub(super) i64);

impl Observer for Harm {
    fn notice(&mut self, _: View<'_>, event: Event<'_>) {
        if let Event::HealthChanged(change) = event {
            self.0 = self.0.saturating_sub(change.min(0));
        }
    }
}
