//! The stacks of a view, by order, by place and by piece. Views share all that they have in common.

use std::fmt;
use std::sync::Arc;

use imbl::shared_ptr::DefaultSharedPtr;
use imbl::{GenericHashMap, OrdMap};
use rustc_hash::FxBuildHasher;

use super::PieceView;
use super::scope::{Bulk, Scope};
use crate::Id;
use crate::atlas::Atlas;
use crate::board::Board;
use crate::game::Position;
use crate::geometry::{Projection, Vector};

/// Past this share of a board, going through all its stacks is quicker than sorting those found.
const LARGE_SHARE: f64 = 0.25;

/// A stack's turn in the drawing of its board. Only comparing two is safe: a rank counts the moves
/// that the seat has not seen too.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Order {
    pub(super) layer: i32,
    pub(super) rank: u64,
    pub(super) place: [u64; 2],
    /// Among the stacks of its place.
    pub(super) index: u32,
}

impl fmt::Debug for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Order")
    }
}

/// Pieces that lie together on one point.
#[derive(Clone, Debug)]
pub struct StackView {
    /// The point.
    pub position: Position,
    /// Bottom first; never empty. Of a deck that is face down, only the top card.
    pub pieces: Vec<PieceView>,
    /// The drawing layer, in which other pieces can join it; `None` if none can.
    pub layer: Option<i32>,
    /// The deck that it is.
    pub deck: Option<Id>,
    pub(crate) order: Order,
    /// Whether all its pieces lie flat on its point, and none is furniture.
    pub(crate) is_plain: bool,
    bulk: Bulk,
}

impl StackView {
    pub(super) fn new(
        position: Position,
        pieces: Vec<PieceView>,
        (layer, deck): (Option<i32>, Option<Id>),
        order: Order,
    ) -> Self {
        let is_plain = |piece: &PieceView| {
            piece.body.is_none() && !piece.look.upright && piece.shift == Vector::zero()
        };
        let (is_plain, bulk) = (pieces.iter().all(is_plain), Bulk::of(&position, &pieces));
        Self { position, pieces, layer, deck, order, is_plain, bulk }
    }

    /// Whether the seat could not tell the two apart.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        let (own, theirs) = (&self.position, &other.position);
        Arc::ptr_eq(&own.board, &theirs.board)
            && (own.place, own.z, self.order) == (theirs.place, theirs.z, other.order)
            && (self.layer, &self.deck, &self.pieces) == (other.layer, &other.deck, &other.pieces)
    }
}

type Ordered = OrdMap<Order, Arc<StackView>>;

/// Some of the stacks of a board.
#[derive(Clone, Copy)]
pub(crate) enum Sort {
    All,
    /// Those with a piece that has a trail.
    Trailed,
    /// Those that begin with furniture, and are off the ground.
    Raised,
}

impl Sort {
    const EACH: [Self; 3] = [Self::All, Self::Trailed, Self::Raised];

    fn has(self, stack: &StackView) -> bool {
        match self {
            Self::All => true,
            Self::Trailed => stack.pieces.iter().any(|piece| !piece.trail.is_empty()),
            Self::Raised => stack.pieces[0].body.is_some() && !stack.position.z.is_zero(),
        }
    }
}

/// The stacks of one board; never none.
#[derive(Clone)]
struct Spread {
    board: Arc<Board>,
    /// For each [`Sort`].
    sorts: [Ordered; 3],
    atlas: Atlas<Order, Arc<StackView>>,
}

#[derive(Clone, Default)]
pub(crate) struct Stacks {
    boards: OrdMap<Id, Spread>,
    /// For each piece, its stack and its height there.
    pieces: GenericHashMap<Id, (Arc<StackView>, usize), FxBuildHasher, DefaultSharedPtr>,
}

impl Stacks {
    pub(super) fn insert(&mut self, stack: &Arc<StackView>) {
        let board = &stack.position.board;
        let spread = self.boards.entry(board.id.clone()).or_insert_with(|| Spread {
            board: board.clone(),
            sorts: Default::default(),
            atlas: Atlas::default(),
        });
        for sort in Sort::EACH.into_iter().filter(|sort| sort.has(stack)) {
            spread.sorts[sort as usize].insert(stack.order, stack.clone());
        }
        spread.atlas.insert(stack.bulk.at, stack.bulk.reach(), stack.order, stack.clone());
        for (height, piece) in stack.pieces.iter().enumerate() {
            self.pieces.insert(piece.id.clone(), (stack.clone(), height));
        }
    }

    pub(super) fn remove(&mut self, stack: &StackView) {
        let id = &stack.position.board.id;
        let Some(spread) = self.boards.get_mut(id) else { return };
        for sort in Sort::EACH.into_iter().filter(|sort| sort.has(stack)) {
            spread.sorts[sort as usize].remove(&stack.order);
        }
        spread.atlas.remove(stack.bulk.at, stack.bulk.reach(), stack.order);
        if spread.sorts[Sort::All as usize].is_empty() {
            self.boards.remove(id);
        }
        stack.pieces.iter().for_each(|piece| drop(self.pieces.remove(&piece.id)));
    }

    fn spread(&self, board: &Arc<Board>) -> Option<&Spread> {
        self.boards.get(&board.id).filter(|spread| Arc::ptr_eq(&spread.board, board))
    }

    pub(super) fn all(&self) -> Vec<&StackView> {
        let boards = self.boards.values();
        let mut all: Vec<_> = boards.flat_map(|one| self.on(&one.board, Sort::All)).collect();
        all.sort_by_key(|stack| (stack.order.layer, stack.order.rank));
        all
    }

    /// In the order that they are drawn.
    pub fn on(
        &self,
        board: &Arc<Board>,
        sort: Sort,
    ) -> impl DoubleEndedIterator<Item = &StackView> + use<'_> {
        let stacks = self.spread(board).map(|spread| spread.sorts[sort as usize].values());
        stacks.into_iter().flatten().map(|stack| &**stack)
    }

    /// Those that may be drawn within `scope`, in the order that they are drawn.
    pub fn near(&self, board: &Arc<Board>, scope: &Scope) -> Vec<&StackView> {
        let Some(spread) = self.spread(board) else { return Vec::new() };
        let covered = scope.ground(0.0).intersection(&board.bounds());
        if covered.is_some_and(|rect| rect.area() > board.bounds().area() * LARGE_SHARE) {
            let all = spread.sorts[Sort::All as usize].values();
            let mut found = Vec::with_capacity(all.len());
            found.extend(all.map(|stack| &**stack).filter(|stack| scope.meets(&stack.bulk)));
            return found;
        }
        let mut found: Vec<&StackView> = Vec::new();
        spread.atlas.search(
            |reach| scope.ground(reach),
            |_, stack| found.extend(scope.meets(&stack.bulk).then_some(&**stack)),
        );
        found.sort_unstable_by_key(|stack| stack.order);
        found
    }

    /// Those at a position, at its height.
    pub fn with(&self, at: &Position) -> Vec<&StackView> {
        let mut found = self.near(&at.board, &Scope::point(at.place.at, Projection::TOP));
        found.retain(|stack| stack.position.is_with(at));
        found
    }

    pub(super) fn find(&self, id: &str) -> Option<(&StackView, usize)> {
        self.pieces.get(id).map(|(stack, height)| (&**stack, *height))
    }
}

impl fmt::Debug for Stacks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.all()).finish()
    }
}
