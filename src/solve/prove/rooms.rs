//! The map as a task has it: the zones within which the player walks freely, and the rooms from
//! which some way leads to where the game is won.

use crate::task::{Op, Operator, Task};

pub(super) struct RoomGraph {
    zones: Vec<u32>,
    is_hopeful: Vec<bool>,
}

impl RoomGraph {
    pub(super) fn of(task: &Task) -> RoomGraph {
        let rooms = task.variables[task.here].range.clone().count() + 1;
        let (mut free, mut ways, mut goals) = (Vec::new(), Vec::new(), Vec::new());
        for operator in &task.operators {
            let from = task.room_of(operator).map(|room| room as usize);
            match (from, task.destination_of(operator)) {
                (Some(from), Some(to)) => {
                    ways.push((to as usize, from));
                    free.extend(RoomGraph::is_free(task, operator).then_some((from, to as usize)));
                }
                _ if !operator.wins && operator.effect_on(task.here).is_none() => {}
                // Where the player may be sent anywhere, there is hope.
                (Some(from), None) => goals.push(from),
                (None, _) => goals = Vec::from_iter(0..rooms),
            }
        }
        let mut is_hopeful = vec![false; rooms];
        Graph::new(rooms, ways).visit(
            goals,
            &mut |room| std::mem::replace(&mut is_hopeful[room], true),
            &mut |_| {},
        );
        RoomGraph {
            zones: strong_components(rooms, free),
            is_hopeful,
        }
    }

    /// Whether the operator is a step that asks nothing, and changes nothing but the room.
    pub(super) fn is_free(task: &Task, operator: &Operator) -> bool {
        let asks_only_the_room =
            task.exprs.op(operator.guard) != Op::All && task.room_of(operator).is_some();
        asks_only_the_room && operator.effects.len() == 1 && task.destination_of(operator).is_some()
    }

    pub(super) fn zone(&self, room: i64) -> u32 {
        self.zones[room as usize]
    }

    pub(super) fn is_hopeful(&self, room: i64) -> bool {
        self.is_hopeful[room as usize]
    }
}

/// Edges, as a linked list for each node.
struct Graph {
    first: Vec<usize>,
    edges: Vec<(usize, usize)>,
}

impl Graph {
    fn new(nodes: usize, edges: impl IntoIterator<Item = (usize, usize)>) -> Graph {
        let mut first = vec![usize::MAX; nodes];
        let edges = edges
            .into_iter()
            .enumerate()
            .map(|(edge, (from, to))| (to, std::mem::replace(&mut first[from], edge)));
        Graph {
            edges: edges.collect(),
            first,
        }
    }

    /// Depth first. `is_known` is asked on coming to a node, and `leave` told when it is finished.
    fn visit(
        &self,
        roots: impl IntoIterator<Item = usize>,
        is_known: &mut dyn FnMut(usize) -> bool,
        leave: &mut dyn FnMut(usize),
    ) {
        let mut stack = Vec::new();
        for root in roots {
            stack.extend((!is_known(root)).then_some((root, self.first[root])));
            while let Some((node, edge)) = stack.pop() {
                let Some(&(to, next)) = self.edges.get(edge) else {
                    leave(node);
                    continue;
                };
                stack.push((node, next));
                stack.extend((!is_known(to)).then_some((to, self.first[to])));
            }
        }
    }
}

/// By Kosaraju's algorithm.
pub(super) fn strong_components(nodes: usize, edges: Vec<(usize, usize)>) -> Vec<u32> {
    let backwards = Graph::new(nodes, edges.iter().map(|&(from, to)| (to, from)));
    let (mut is_seen, mut finished) = (vec![false; nodes], Vec::new());
    Graph::new(nodes, edges).visit(
        0..nodes,
        &mut |node| std::mem::replace(&mut is_seen[node], true),
        &mut |node| finished.push(node),
    );
    let mut components = vec![0; nodes];
    for root in finished.into_iter().rev() {
        backwards.visit(
            [root],
            &mut |node| !std::mem::take(&mut is_seen[node]),
            &mut |node| components[node] = root as u32,
        );
    }
    components
}
