//! Which edges of a graph lie on a cycle, in time linear in its size.

/// The strongly connected components, by Tarjan's algorithm without recursion: a hierarchy can be any depth.
pub struct Components {
    of: Vec<u32>,
    has_cycle: bool,
}

const NONE: u32 = u32::MAX;

impl Components {
    pub fn new(nodes: usize, edges: &[(u32, u32)]) -> Self {
        // The edges of each node, as linked lists.
        let (mut first, mut next) = (vec![NONE; nodes], Vec::with_capacity(edges.len()));
        for (edge, &(from, _)) in (0..).zip(edges) {
            next.push(std::mem::replace(&mut first[from as usize], edge));
        }
        let (mut of, mut low) = (vec![NONE; nodes], vec![NONE; nodes]);
        let (mut path, mut open, mut has_cycle) = (Vec::new(), Vec::new(), false);
        for root in 0..nodes {
            let mut entering = (low[root] == NONE).then_some(root);
            loop {
                if let Some(node) = entering.take() {
                    low[node] = open.len() as u32;
                    path.push((node, open.len()));
                    open.push(node);
                }
                let Some(&(node, depth)) = path.last() else { break };
                if let Some(&(_, to)) = edges.get(first[node] as usize) {
                    let to = to as usize;
                    if low[to] == NONE {
                        // The edge is looked at again when the walk returns from `to`.
                        entering = Some(to);
                        continue;
                    }
                    if of[to] == NONE {
                        (low[node], has_cycle) = (low[node].min(low[to]), true);
                    }
                    first[node] = next[first[node] as usize];
                    continue;
                }
                if low[node] as usize == depth {
                    open.drain(depth..).for_each(|member| of[member] = node as u32);
                }
                path.pop();
            }
        }
        Self { of, has_cycle }
    }

    pub fn has_cycle(&self) -> bool {
        self.has_cycle
    }

    /// Whether an edge between these two lies on a cycle.
    pub fn joins(&self, from: u32, to: u32) -> bool {
        self.of[from as usize] == self.of[to as usize]
    }
}

pub fn message(upper: &str, lower: &str, is_loop: bool) -> String {
    if is_loop {
        format!("`{upper}` refers to itself")
    } else {
        format!("this makes a cycle: `{upper}` is itself below `{lower}`")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn edges_into_and_out_of_a_cycle_are_not_on_it() {
        let edges = [(0, 1), (1, 2), (2, 3), (3, 1), (3, 4), (4, 4), (5, 2), (0, 4)];
        let components = Components::new(6, &edges);
        let on_cycle: Vec<_> = edges.into_iter().filter(|&(from, to)| components.joins(from, to)).collect();
        assert_eq!(on_cycle, [(1, 2), (2, 3), (3, 1), (4, 4)]);
    }

    #[test]
    fn a_deep_chain_and_a_diamond_have_none() {
        let edges: Vec<_> = (1..200_000).map(|node| (node - 1, node)).chain([(0, 2)]).collect();
        assert!(!Components::new(200_000, &edges).has_cycle());
    }
}
