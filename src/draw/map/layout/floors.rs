//! Which floor each room is on.

use crate::draw::map::plan::{Link, Plan};

/// The level of each spot. A link that contradicts the links before it is ignored.
pub(super) fn levels(plan: &Plan, links: &[&Link]) -> Vec<i32> {
    let count = plan.spots.len();
    let mut levels = vec![0; count];
    // A group is a set of spots whose levels are fixed relative to each other.
    let mut group_of = Vec::from_iter(0..count);
    let mut groups = Vec::from_iter((0..count).map(|spot| vec![spot]));
    for link in links {
        let [first, second] = link.ends;
        let (mut staying, mut moving) = (group_of[first], group_of[second]);
        if staying == moving {
            continue;
        }
        let mut lift = levels[first] + link.rise() - levels[second];
        if groups[moving].len() > groups[staying].len() {
            (staying, moving, lift) = (moving, staying, -lift);
        }
        for spot in std::mem::take(&mut groups[moving]) {
            levels[spot] += lift;
            group_of[spot] = staying;
            groups[staying].push(spot);
        }
    }
    let ground = levels[plan.origin];
    for &spot in &groups[group_of[plan.origin]] {
        levels[spot] -= ground;
    }
    levels
}
