# Each harness accepts its good inputs, and survives all that fuzzing has found.
"$SOURCE/tests/fuzz/seed" inputs no-shader-tests
for folder in inputs/*; do
    "$BUILD/tests/fuzz-replay" "${folder#*/}" "$folder"/*
done
