//! A leaky bucket. What is used is poured in, and drains away at a steady rate.

use std::sync::Mutex;
use std::time::Duration;

use tokio::time::Instant;

use crate::sync::lock;

pub(super) struct Bucket {
    /// What drains in a second.
    rate: f64,
    /// The level, and when it was that.
    state: Mutex<(f64, Instant)>,
}

impl Bucket {
    pub(super) fn new(rate: f64) -> Self {
        Self {
            rate,
            state: Mutex::new((0.0, Instant::now())),
        }
    }

    pub(super) fn level(&self) -> f64 {
        self.update(|level| level)
    }

    pub(super) fn pour(&self, amount: f64) {
        self.update(|level| level + amount);
    }

    /// Pours unless that would bring it past `brim`, and says whether it did.
    pub(super) fn pour_up_to(&self, amount: f64, brim: f64) -> bool {
        let mut fits = false;
        self.update(|level| {
            fits = level + amount <= brim;
            if fits { level + amount } else { level }
        });
        fits
    }

    /// How long it takes to drain down to `level`.
    pub(super) fn time_to(&self, level: f64) -> Duration {
        Duration::from_secs_f64((self.level() - level).max(0.0) / self.rate)
    }

    fn update(&self, change: impl FnOnce(f64) -> f64) -> f64 {
        let mut state = lock(&self.state);
        let (level, since) = *state;
        let now = Instant::now();
        let level = change((level - (now - since).as_secs_f64() * self.rate).max(0.0));
        *state = (level, now);
        level
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn it_takes_a_burst_and_then_keeps_to_its_rate() {
        let bucket = Bucket::new(2.0);
        let burst = || (0..100).filter(|_| bucket.pour_up_to(1.0, 4.0)).count();
        assert_eq!(burst(), 4);
        assert_eq!(bucket.time_to(1.0), Duration::from_millis(1500));

        tokio::time::advance(Duration::from_millis(1500)).await;
        assert_eq!(burst(), 3);
        // Idle time is not saved up.
        tokio::time::advance(Duration::from_secs(100)).await;
        assert_eq!(burst(), 4);
    }
}
