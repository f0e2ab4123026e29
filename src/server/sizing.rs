//! The defaults of the memory settings, which shrink to fit the container.

use clap::builder::RangedU64ValueParser;

const MIB: usize = 1 << 20;

/// Bytes for each use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sizing {
    pub inflight: usize,
    pub body: usize,
    pub reply: usize,
    pub one_search: usize,
    pub all_searches: usize,
}

/// The settings that were given.
#[derive(Clone, Copy, Default, clap::Args)]
pub struct MemorySettings {
    /// Memory for the bodies and replies of all requests together [default: 192 MiB, or a quarter of the container's]
    #[arg(long, env = "MARBLE_MAX_INFLIGHT_BYTES", value_name = "BYTES", value_parser = bytes())]
    max_inflight_bytes: Option<usize>,

    /// Size of one request's body [default: 32 MiB, or an eighth of the container's memory]
    #[arg(long, env = "MARBLE_MAX_BODY_BYTES", value_name = "BYTES", value_parser = bytes())]
    max_body_bytes: Option<usize>,

    /// Size of one reply, before compression [default: 128 MiB, or a sixth of the container's memory]
    #[arg(long, env = "MARBLE_MAX_REPLY_BYTES", value_name = "BYTES", value_parser = bytes())]
    max_reply_bytes: Option<usize>,

    /// Memory for one search [default: 256 MiB, or half of the container's]
    #[arg(long, env = "MARBLE_MAX_SEARCH_BYTES", value_name = "BYTES", value_parser = bytes())]
    max_search_bytes: Option<usize>,
}

fn bytes() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=1 << 48)
}

impl MemorySettings {
    /// The last quarter of `available` is for the program itself, connections and the allocator's slack.
    pub fn sized(self, available: usize, workers: usize) -> Sizing {
        let one_search = self
            .max_search_bytes
            .unwrap_or((256 * MIB).min(available / 2));
        let with_those_set_aside = one_search.saturating_mul(workers).saturating_add(256 * MIB);
        Sizing {
            inflight: self
                .max_inflight_bytes
                .unwrap_or((192 * MIB).min(available / 4)),
            body: self.max_body_bytes.unwrap_or((32 * MIB).min(available / 8)),
            reply: self
                .max_reply_bytes
                .unwrap_or((128 * MIB).min(available / 6)),
            one_search,
            all_searches: with_those_set_aside.min(available / 2).max(one_search),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_defaults_fit_a_small_container_and_are_whole_in_a_large_one() {
        let small = MemorySettings::default().sized(256 * MIB, 8);
        assert_eq!(small.inflight + small.all_searches, 192 * MIB);

        let large = MemorySettings::default().sized(1024 * MIB, 2);
        let sizes = [large.inflight, large.body, large.reply, large.one_search];
        assert_eq!(sizes.map(|bytes| bytes / MIB), [192, 32, 128, 256]);
    }
}
