//! Which journal SQLite can use in a folder.

use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Journal {
    /// Quick, but it needs memory that all its users share, so two machines would damage the file.
    WriteAhead,
    /// It needs only locks.
    Rollback,
}

impl Journal {
    /// `path` exists.
    pub fn for_file(path: &Path) -> Self {
        if is_on_network(path) { Self::Rollback } else { Self::WriteAhead }
    }
}

#[cfg(target_os = "linux")]
fn is_on_network(path: &Path) -> bool {
    /// The numbers by which `statfs` names the file systems that machines share.
    const SHARED: [u32; 16] = [
        0x0000_6969, // NFS
        0x0000_517b, // SMB
        0xfe53_4d42, // SMB 2
        0xff53_4d42, // CIFS
        0x0102_1997, // 9P, as in WSL
        0x6573_5546, // FUSE: SSHFS, Gluster, virtiofs
        0x786f_4256, // VirtualBox
        0x7c7c_6673, // Parallels
        0x00c3_6400, // Ceph
        0x5346_414f, // AFS
        0x6b41_4653, // the kernel's AFS
        0x0bd0_0bd0, // Lustre
        0x4750_4653, // GPFS
        0x1983_0326, // BeeGFS
        0x0116_1970, // GFS2
        0x7461_636f, // OCFS2
    ];
    rustix::fs::statfs(path).is_ok_and(|system| SHARED.contains(&(system.f_type as u32)))
}

#[cfg(target_os = "macos")]
fn is_on_network(path: &Path) -> bool {
    const MNT_LOCAL: u32 = 0x1000;
    rustix::fs::statfs(path).is_ok_and(|system| system.f_flags & MNT_LOCAL == 0)
}

/// On Windows a mapped drive resolves to its share.
#[cfg(not(any(target_os = "linux", target_os = "macos")))]
fn is_on_network(path: &Path) -> bool {
    path.canonicalize().is_ok_and(|path| path.to_string_lossy().starts_with(r"\\?\UNC\"))
}
