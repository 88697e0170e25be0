//! Named tensors, of which a network is declared once for the search, the fit and its file.

use std::ops::{Deref, DerefMut};

/// Something that holds parameters: a tensor, a layer or a whole network. The default is all zero.
pub trait Parameters: Default {
    /// Each tensor's values, in the order of the declaration.
    fn tensors(&self) -> Vec<&[f32]>;
    fn tensors_mut(&mut self) -> Vec<&mut [f32]>;
    /// The length of each tensor's rows.
    fn widths(&self) -> Vec<usize>;
}

#[derive(Clone)]
pub struct Tensor<const ROWS: usize, const WIDTH: usize>(Box<[[f32; WIDTH]; ROWS]>);

impl<const ROWS: usize, const WIDTH: usize> Default for Tensor<ROWS, WIDTH> {
    fn default() -> Self {
        // An array of this size might not fit on the stack.
        Self(vec![[0.0; WIDTH]; ROWS].try_into().expect("it has `ROWS` rows"))
    }
}

impl<const ROWS: usize, const WIDTH: usize> Deref for Tensor<ROWS, WIDTH> {
    type Target = [[f32; WIDTH]; ROWS];

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<const ROWS: usize, const WIDTH: usize> DerefMut for Tensor<ROWS, WIDTH> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

impl<const ROWS: usize, const WIDTH: usize> Parameters for Tensor<ROWS, WIDTH> {
    fn tensors(&self) -> Vec<&[f32]> {
        vec![self.as_flattened()]
    }

    fn tensors_mut(&mut self) -> Vec<&mut [f32]> {
        vec![self.as_flattened_mut()]
    }

    fn widths(&self) -> Vec<usize> {
        vec![WIDTH]
    }
}

/// Declares a struct whose fields all hold [`Parameters`], and implements that trait for it.
macro_rules! network {
    ($(#[$doc:meta])* pub struct $name:ident $(<$(const $size:ident: usize),*>)? {
        $($(#[$field_doc:meta])* pub $field:ident: $type:ty,)*
    }) => {
        $(#[$doc])*
        #[derive(Clone, Default)]
        pub struct $name $(<$(const $size: usize),*>)? {
            $($(#[$field_doc])* pub $field: $type,)*
        }

        impl $(<$(const $size: usize),*>)? $crate::nn::Parameters for $name $(<$($size),*>)? {
            fn tensors(&self) -> Vec<&[f32]> {
                [$($crate::nn::Parameters::tensors(&self.$field)),*].concat()
            }

            fn tensors_mut(&mut self) -> Vec<&mut [f32]> {
                let fields = [$($crate::nn::Parameters::tensors_mut(&mut self.$field)),*];
                fields.into_iter().flatten().collect()
            }

            fn widths(&self) -> Vec<usize> {
                [$($crate::nn::Parameters::widths(&self.$field)),*].concat()
            }
        }
    };
}
pub(crate) use network;
