#include "tests/support/cluster.h"
#include "tests/support/test.h"

namespace cairn::test {

/// The settings of git's that libgit2 passes over.
class GitSettingsTest : public Suite {
    Q_OBJECT

    /// The script starts in the work tree `site`, which has the recipes kept and other.
    Outcome run(const QString& script) const {
        return here->run(R"sh(umask 022; export HOME=$PWD; git init -q -b main site; cd site
            for name in kept other; do mkdir $name; (cd $name; recipe $name Bundle); done
            git add .; git commit -qm first; cairn repo add . --name mine >&2
        )sh" + script);
    }

private slots:
    void aSparseCheckoutRemovesNothing() {
        VERIFY_PRINTS(
            run(R"sh(git clone -q . ../origin; git remote add origin ../origin; git fetch -q; git branch -qu origin/main
            git sparse-checkout set kept; git -C ../origin commit -q --allow-empty -m more
            refused core.sparseCheckout cairn repo fetch mine --fast-forward
            echo '# note' >>kept/kept-1.eb; cairn repo commit mine -m edit >&2
            git ls-tree -r --name-only HEAD; git status --short; test ! -e other)sh"),
            "kept/kept-1.eb\n"
            "other/other-1.eb\n");
    }

    void aFileThatNeedsAFilterIsLeftToGit() {
        VERIFY_PRINTS(
            run(R"sh(git config filter.seal.clean base64; git config filter.seal.smudge 'base64 -d'
            echo '*.lic filter=seal' >.gitattributes; echo old >a.lic; git add .; git commit -qm sealed; echo secret >a.lic
            refused 'a.lic has the attribute filter=seal' cairn repo commit mine -m edit
            refused 'a.lic has the attribute filter=seal' cairn repo discard mine a.lic
            cat a.lic; git cat-file -e $(git hash-object --no-filters a.lic) || echo 'not stored'
            git checkout -q a.lic; echo 'version https://git-lfs.github.com/spec/v1' >large-1.eb; git add .; git commit -qm large
            cd ..; refused 'Only Git LFS' cairn show large-1.eb --repo site@HEAD)sh"),
            "secret\n"
            "not stored\n");
    }

    void aSharedRepositoryStaysShared() {
        VERIFY_PRINTS(
            run(R"sh(git config core.sharedRepository group; recipe new Bundle; cairn repo commit mine -m more >&2
            find .git/objects .git/refs -type d ! -perm -2070 | wc -l; stat -c %a .git/index
            git config core.sharedRepository 0640; recipe newer Bundle; cairn repo commit mine -m more >&2; stat -c %a .git/index)sh"),
            "0\n"
            "664\n"
            "640\n");
    }

    void aCommitHasGitsModesAndAuthor() {
        VERIFY_PRINTS(
            run(R"sh(git config core.fileMode false; chmod +x kept/kept-1.eb; echo '# note' >>kept/kept-1.eb
            GIT_AUTHOR_NAME=Ada GIT_COMMITTER_NAME=Bob cairn repo commit mine -m edit >&2
            git ls-tree HEAD kept/kept-1.eb | cut -c1-6; git log -1 --format='%an %cn'
            git config commit.gpgSign true; recipe new Bundle; refused commit.gpgSign cairn repo commit mine -m more)sh"),
            "100644\n"
            "Ada Bob\n");
    }

    void linksAndSubmodulesAreReadAtARevision() {
        VERIFY_PRINTS(
            run(R"sh(git init -q ../part; (cd ../part; recipe inner Bundle; git add .; git commit -qm one)
            git -c protocol.file.allow=always submodule -q add ../part part
            mkdir .store; (cd .store; recipe linked Bundle); ln -s ../.store/linked-1.eb kept/; ln -s /etc/passwd away-1.eb
            git add .; git commit -qm more; cairn list --repo .@HEAD 2>../said | cut -d- -f1 | xargs
            grep -c 'away-1.eb.*leads to nothing' ../said
            git clone -q --bare . ../bare.git; cairn list --repo ../bare.git 2>&1 | grep -c 'part.*submodule')sh"),
            "inner kept linked other\n"
            "1\n"
            "1\n");
    }

    void gitsOwnSshCommandIsUsed() {
        const Cluster cluster;
        VERIFY_PRINTS(
            run(R"sh(cd ..; git clone -q --bare site $CLUSTER/home/far.git; chown -R --reference=$CLUSTER $CLUSTER/home/far.git
            printf '#!/bin/sh\necho "$1" >>%s/used; shift; exec ssh "$@"' $PWD >client; chmod +x client
            GIT_SSH_COMMAND="$PWD/client variable" cairn repo add cluster:far.git >&2
            git config --global core.sshCommand "$PWD/client setting"; cairn repo fetch far >&2; cat used)sh"),
            "variable\n"
            "setting\n");
    }
};

CAIRN_SUITE(GitSettingsTest)

} // namespace cairn::test

#include "git_settings_test.moc"
