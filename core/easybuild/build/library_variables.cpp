#include "core/easybuild/build/library_variables.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/easybuild/build/compilers.h"

namespace cairn::easybuild {
namespace {

class LibraryVariables {
public:
    LibraryVariables(BuildRecipe& recipe, Script& script)
        : m_recipe(recipe),
          m_script(script),
          m_options(recipe.take("toolchainopts")),
          m_parts(recipe.loader().dependenciesOf(recipe.identity().toolchain)) {}

    void addMpi(const QString& mpi) {
        if (mpi != u"OpenMPI" && mpi != u"MPICH")
            return refuse(mpi);
        for (const auto& [language, command] : compilerCommands(m_recipe))
            set((mpi == u"OpenMPI" ? "OMPI_" : "MPICH_") + language, command);
        setFolders("MPI", mpi);
        const QString loader = mpi == u"OpenMPI" ? "lib/libmpi" : "lib/libmpich";
        setPath("MPI_LIB_SHARED", mpi, loader + ".so");
        setPath("MPI_LIB_STATIC", mpi, loader + ".a");
    }

    void addMaths(const QStringList& usual) {
        // foss had OpenBLAS before it had FlexiBLAS, so the toolchain's own recipe decides.
        const QString blas = has("FlexiBLAS") ? "FlexiBLAS" : "OpenBLAS";
        if (!has(blas) || has("BLACS"))
            return refuse(has(blas) ? "BLACS" : usual.first());
        const QStringList libraries{blas.toLower(), "gfortran"};
        for (const QString name : {"BLAS", "LAPACK", "BLAS_LAPACK"}) {
            setFolders(name, blas, blas == u"FlexiBLAS" ? "include/flexiblas" : "include");
            setLinearAlgebra(name, libraries);
        }
        m_script.call("prepare", {"search_headers_in", "BLAS_INC_DIR"});
        set("LIBLAPACK_ONLY", flags(libraries));
        set("LIBLAPACK_MT_ONLY", flags(libraries + QStringList{"pthread"}));
        if (has("ScaLAPACK")) {
            setFolders("SCALAPACK", "ScaLAPACK");
            setLinearAlgebra("SCALAPACK", QStringList{"scalapack"} + libraries);
            for (const char* name : {"LIBSCALAPACK_ONLY", "LIBSCALAPACK_MT_ONLY"})
                set(name, flags({"scalapack", "gfortran"}));
        }
        if (has("FFTW"))
            addFftw();
    }

private:
    bool has(const QString& part) const { return findBy(m_parts, &Dependency::name, part); }

    void refuse(const QString& part) {
        m_recipe.refuse("toolchain", compose("Cairn does not set the variables of %1.", part));
    }

    static QString flags(const QStringList& libraries) { return "-l" + libraries.join(" -l"); }

    void set(const QString& name, const QString& value) {
        m_script.call("prepare", {"set_variable", name, value});
    }

    void setPath(const QString& name, const QString& part, const QString& path) {
        m_script.call("prepare", {"set_path", name, "EBROOT" + variableName(part), path});
    }

    void setFolders(const QString& name, const QString& part, const QString& headers = "include") {
        setPath(name + "_LIB_DIR", part, "lib");
        setPath(name + "_INC_DIR", part, headers);
    }

    /// In `pattern`, %1 is SHARED or STATIC.
    void setFiles(const QString& pattern, const QStringList& libraries) {
        for (const auto& [kind, ending] : Variables{{"SHARED", ".so"}, {"STATIC", ".a"}})
            set(pattern.arg(kind), "lib" + libraries.join(ending + ",lib") + ending);
    }

    void setLinearAlgebra(const QString& name, const QStringList& libraries) {
        const QStringList threaded = libraries + QStringList{"pthread"};
        setFiles(name + "_%1_LIBS", libraries);
        setFiles(name + "_MT_%1_LIBS", threaded);
        if (name == u"BLAS_LAPACK")
            return;
        set("LIB" + name, flags(libraries));
        set("LIB" + name + "_MT", flags(threaded));
    }

    void addFftw() {
        const bool mpi = isOn(m_options, "usempi");
        QStringList plain{"fftw3"};
        QStringList threaded{"fftw3", "pthread"};
        if (mpi)
            plain.prepend("fftw3_mpi");
        if (isOn(m_options, "openmp"))
            threaded.prepend("fftw3_omp");
        set("LIBFFT", flags(plain));
        set("LIBFFT_MT", flags(threaded));
        for (const QString name : {"FFT", "FFTW"}) {
            setFolders(name, mpi && has("FFTW.MPI") ? "FFTW.MPI" : "FFTW");
            setFiles(name + "_%1_LIBS", plain);
            setFiles(name + "_%1_LIBS_MT", threaded);
        }
    }

    BuildRecipe& m_recipe;
    Script& m_script;
    Value m_options;
    QList<Dependency> m_parts;
};

} // namespace

void addLibraryVariables(BuildRecipe& recipe, const ToolchainKind& kind, Script& script) {
    LibraryVariables variables(recipe, script);
    if (!kind.mpi.isEmpty())
        variables.addMpi(kind.mpi);
    if (!kind.maths.isEmpty())
        variables.addMaths(kind.maths);
    if (kind.cuda)
        recipe.refuse("toolchain", "Cairn does not set the variables of a toolchain with CUDA.");
}

} // namespace cairn::easybuild
