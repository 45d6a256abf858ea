// The world of the frogs: a meadow, a road and a pond. It knows nothing of the window.
// x grows to the right and y upward. Frogs keep to whole rows.
#ifndef EXAMPLE_ROAD_H
#define EXAMPLE_ROAD_H

#include "host.h"

enum {
    WORLD_WIDTH = 32,
    WORLD_HEIGHT = 18,
    MEADOW_ROW = 2,
    NEAR_KERB = 5, // Then lanes and white lines take turns.
    FAR_KERB = 13,
    POND_ROW = 16,
    LANES = 4,
    TRAFFIC = 2 * LANES,
    FEWEST_FROGS = 10,
    MOST_FROGS = 64,
    STEPS_PER_SECOND = 60
};

#define CAR_LENGTH 2.0F
#define CAR_WIDTH 0.96F

typedef struct car {
    float x, y;
    float speed; // To the right.
} car;

typedef enum pose {
    SITTING,
    LOOKING_LEFT,
    LOOKING_RIGHT,
    CROAKING,
    JUMPING
} pose;

typedef struct frog {
    const struct road *road; // NULL for an unused place.
    wits_agent mind;
    float x, y;
    float goal_x; // With `row`, where it is or will land.
    int row;
    int heading; // 1 toward the pond, -1 toward the meadow.
    float pace;
    pose pose;
    float pose_left; // Seconds.
    bool flat;
} frog;

typedef struct road {
    host host;
    wits_brain *frog_brain;
    int64_t steps;
    frog frogs[MOST_FROGS];
    car traffic[TRAFFIC];
    car player;
    int throttle, steering; // -1, 0 or 1; rightward and upward.
    float horn_left;        // Seconds.
    int crossed, squashed;
} road;

extern const host_word frog_words[];

#define FROGS_FOLDER EXAMPLES "/frogs"

// `folder` holds frog.puml. Call road_close even if it fails.
bool road_open(road *self, const char *folder, uint64_t seed);
void road_close(road *self);

// Advances by 1 / STEPS_PER_SECOND: the frogs perceive, decide and act, then everything moves.
void road_step(road *self);

// Puts a frog on the nearest row. Returns NULL if there is no room.
frog *road_add_frog(road *self, float x, float y);

void road_sound_horn(road *self);

// How far `x` lies ahead of a car, which comes round again when it leaves the world.
float car_distance_to(const car *self, float x);

bool frog_is_hopping(const frog *self);

#endif
