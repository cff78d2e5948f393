//! How much memory the machine or the container has.

use std::fs::read_to_string;
use std::path::Path;

/// Assumed where the system does not say.
const ASSUMED: u64 = 4 << 30;

/// Those that this process may use.
pub(super) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// The least of the physical memory and the limits of this process's control groups.
pub(super) fn memory() -> u64 {
    let meminfo = read_to_string("/proc/meminfo").unwrap_or_default();
    let kibibytes = meminfo
        .lines()
        .find_map(|line| line.strip_prefix("MemTotal:")?.strip_suffix("kB"));
    let physical = kibibytes
        .and_then(|text| text.trim().parse::<u64>().ok())
        .map_or(ASSUMED, |total| total << 10);
    let groups = read_to_string("/proc/self/cgroup").unwrap_or_default();
    group_limit(&groups, Path::new("/sys/fs/cgroup")).map_or(physical, |limit| limit.min(physical))
}

/// A limit on any ancestor of the group counts, and in a container only the top one may be visible.
fn group_limit(groups: &str, mount: &Path) -> Option<u64> {
    let limits = groups.lines().filter_map(|line| {
        let (controllers, group) = line.split_once(':')?.1.split_once(":/")?;
        let (folder, file) = match controllers {
            "" => ("", "memory.max"),
            "memory" => ("memory", "memory.limit_in_bytes"),
            _ => return None,
        };
        let files = Path::new(group)
            .ancestors()
            .map(|ancestor| mount.join(folder).join(ancestor).join(file));
        files
            .filter_map(|file| read_to_string(file).ok()?.trim().parse().ok())
            .min()
    });
    limits.min()
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn the_tightest_group_above_the_process_sets_the_limit() {
        let mount = tempfile::tempdir().unwrap();
        for (file, limit) in [
            ("a/b/memory.max", "max\n"),
            ("a/memory.max", "512\n"),
            ("memory/memory.limit_in_bytes", "64\n"),
        ] {
            let file = mount.path().join(file);
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, limit).unwrap();
        }
        assert_eq!(group_limit("0::/a/b\n", mount.path()), Some(512));
        assert_eq!(
            group_limit("5:cpu:/a\n4:memory:/docker/1\n", mount.path()),
            Some(64)
        );
        assert_eq!(group_limit("0::/\n", mount.path()), None);
    }
}
