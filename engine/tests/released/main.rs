//! Every public item of each release, with its type. If this stops compiling, so does somebody's
//! program.

macro_rules! implement {
    ($($bound:path),+: $types:tt) => { $(implement!(@each $bound: $types);)+ };
    (@each $bound:path: [$($type:ty),+]) => {
        const _: fn() = || {
            fn check<T: $bound>() {}
            $(check::<$type>();)+
        };
    };
}

macro_rules! signatures {
    ($($item:expr => $type:ty;)+) => { $(const _: $type = $item;)+ };
}

mod release_1;
mod release_2;
