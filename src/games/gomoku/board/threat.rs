//! What a stone makes in its four lines together.

use super::shape::Shape;

/// What a stone on a point would threaten, from the weakest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, bytemuck::NoUninit)]
#[repr(u8)]
pub enum Threat {
    #[default]
    Nothing,
    /// An overline or a double four, by Black in renju.
    Foul,
    /// A two or a closed three.
    Build,
    DoubleBuild,
    Three,
    /// A three, and a two or a closed three.
    ThreePlus,
    /// For Black in renju it is forbidden, unless a three is false.
    DoubleThree,
    Four,
    /// A four and a closed three, so that another four can follow.
    FourPlus,
    /// A four and two threes by Black in renju: forbidden, unless a three is false.
    DoubtfulFour,
    FourThree,
    DoubleFour,
    OpenFour,
    Five,
}

impl Threat {
    pub const COUNT: usize = Self::Five as usize + 1;
    /// The least threat that wins in three plies, unless the other side has a four.
    pub const UNSTOPPABLE: Self = Self::DoubleFour;

    #[inline(always)]
    pub fn from_index(index: u8) -> Self {
        use Threat::*;
        #[rustfmt::skip]
        const ALL: [Threat; Threat::COUNT] = [
            Nothing, Foul, Build, DoubleBuild, Three, ThreePlus, DoubleThree, Four, FourPlus,
            DoubtfulFour, FourThree, DoubleFour, OpenFour, Five,
        ];
        ALL[usize::from(index).min(Self::COUNT - 1)]
    }

    pub fn of(mut shapes: [Shape; 4], has_fouls: bool) -> Self {
        use Shape::*;
        shapes.sort_unstable();
        let [_, third, second, first] = shapes;
        match (first, second) {
            (Five, _) => Self::Five,
            (Foul, _) => Self::Foul,
            (_, Four | OpenFour) if has_fouls => Self::Foul,
            (Four | OpenFour, Three) if has_fouls && third == Three => Self::DoubtfulFour,
            (OpenFour, _) => Self::OpenFour,
            (Four, Four) => Self::DoubleFour,
            (Four, Three) => Self::FourThree,
            (Four, ClosedThree) => Self::FourPlus,
            (Four, _) => Self::Four,
            (Three, Three) => Self::DoubleThree,
            (Three, Nothing) => Self::Three,
            (Three, _) => Self::ThreePlus,
            (Nothing, _) => Self::Nothing,
            (_, Nothing) => Self::Build,
            _ => Self::DoubleBuild,
        }
    }
}
