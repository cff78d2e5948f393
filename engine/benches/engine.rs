//! The kernel on each back end, and the plane: `cargo bench -p life-engine`.

use criterion::{BatchSize, Bencher, Criterion, Throughput};
use life_engine::formats::{self, Content};
use life_engine::{Algorithm, Backend, Grid, Pattern, Rule, Unlimited, World, catalog};

fn advance(bencher: &mut Bencher<'_>, start: &World, generations: u64) {
    bencher.iter_batched_ref(
        || start.clone(),
        |world| world.advance(generations).unwrap(),
        BatchSize::LargeInput,
    );
}

fn soup(side: usize) -> Grid {
    Grid::random(side, side, 0.5, 1)
}

fn kernel(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("kernel");
    for side in [64, 256, 1024, 4096] {
        // Too few generations for a soup to settle, so that none is skipped.
        group
            .throughput(Throughput::Elements(100 * (side * side) as u64))
            .sample_size(20);
        for backend in Backend::available() {
            let world = World::torus(soup(side), Rule::LIFE).with_backend(backend);
            group.bench_function(format!("{backend}/{side}"), |bencher| {
                advance(bencher, &world, 100)
            });
        }
    }
}

fn plane(criterion: &mut Criterion) {
    let named = |name| match formats::read(
        catalog::find(name).unwrap().rle.as_bytes(),
        None,
        &Unlimited,
    ) {
        Ok(Content::Pattern(file)) => file.pattern,
        other => panic!("{other:?}"),
    };
    let all = &[Algorithm::Auto, Algorithm::HashLife, Algorithm::Bitwise][..];
    let mut group = criterion.benchmark_group("plane");
    group.sample_size(10);
    for (name, pattern, generations, algorithms) in [
        ("gun", named("gosper-glider-gun"), 1 << 40, &all[..2]),
        ("rabbits", named("rabbits"), 17_331, all),
        (
            "soup",
            Pattern::from_grid(&soup(512), &Unlimited).unwrap(),
            2000,
            all,
        ),
    ] {
        for &algorithm in algorithms {
            let world = World::plane(pattern.clone(), Rule::LIFE)
                .unwrap()
                .with_algorithm(algorithm)
                .unwrap();
            group.bench_function(format!("{algorithm}/{name}"), |bencher| {
                advance(bencher, &world, generations)
            });
        }
    }
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    [kernel, plane]
        .into_iter()
        .for_each(|group| group(&mut criterion));
}
