#!/bin/sh
# Makes the Unity package, compiles it as Unity would, and tests it and its manual under Mono.
# shellcheck source=tests/shipping/harness.sh
. "$(dirname "$0")/harness.sh"

tests=$root/tests/unity
package=$build/unity
expect 0 '*' cmake --build "$build" --target unity_package
LD_LIBRARY_PATH=$(dirname "$(find "$package/Plugins" -name libwits.so)")
# The second has glibc spoil freed memory, so that a use of it shows.
export LD_LIBRARY_PATH MALLOC_PERTURB_=165 LC_ALL=C.UTF-8

# Unity ignores what has no .meta in a package, and confuses things with one guid.
list_meta_faults() (
    cd "$root/bindings/unity" || exit
    find . -mindepth 1 ! -name '*~' | sed 's/\.meta$//' | sort | uniq -u
    grep -rh '^guid: ' . | sort | uniq -d
)
expect 0 '' list_meta_faults
version=$(sed -n 's/^#define WITS_VERSION //p' "$root/include/wits/base.h")
expect 0 "*\"version\": $version*" python3 -m json.tool "$package/package.json"
for definition in "$package"/Runtime/*/*.asmdef "$package"/Editor/*.asmdef; do
    expect 0 '*"name": "Wits*' python3 -m json.tool "$definition"
done

compile() {
    expect 0 '' mcs -langversion:7 -warn:4 -warnaserror -debug "$@"
}

echo '[assembly: System.Runtime.CompilerServices.InternalsVisibleTo("Tests")]' >friend.cs
compile -t:library -out:Wits.dll -unsafe -recurse:"$package/Runtime/Core/*.cs" friend.cs
compile -t:library -out:UnityEngine.dll "$tests"/stand_in/*.cs
compile -t:library -out:Wits.Unity.dll -r:Wits,UnityEngine "$package"/Runtime/Components/*.cs
compile -t:library -out:Wits.Editor.dll -r:Wits,UnityEngine,Wits.Unity "$package"/Editor/*.cs
compile -out:Tests.exe -r:Wits,UnityEngine,Wits.Unity,Wits.Editor "$tests"/*.cs "$package"/Samples~/*/*.cs
compile -out:Benchmark.exe -r:Wits "$root/bench/posh.cs"

mkdir Assets
cp "$package/Samples~/Guard/guard.lap" Assets
expect 0 '* passed, 0 failed' mono --debug Tests.exe
expect 1 '' grep -rE 'Reflection\.Emit|Linq\.Expressions|\bdynamic\b' "$package/Runtime"
expect 0 '*found no defects*' gendarme --quiet --config "$tests/gendarme.xml" --set default --severity all \
    --confidence all Wits.dll Wits.Unity.dll Wits.Editor.dll Tests.exe Benchmark.exe

# The manual's first are the package's sample. The others are one method, and say what they print.
expect 0 "$(cat Assets/guard.lap)" samples unity.md lisp 1 1
samples unity.md csharp 1 1 >Guard.cs
expect 0 '' diff Guard.cs "$package/Samples~/Guard/Guard.cs"
cat >manual.cs <<END
using System; using UnityEngine; using Wits;
static class Manual { static void Main() {
$(samples unity.md csharp 2)
Scene.Console.ForEach(Console.WriteLine); } }
END
compile -r:Wits,UnityEngine,Wits.Unity manual.cs Guard.cs
expect 0 "$(sed -n 's|.*// prints ||p' manual.cs)" mono manual.exe
expect 1 '*DllNotFoundException: Wits*make unity*' env LD_LIBRARY_PATH= mono manual.exe

finish
