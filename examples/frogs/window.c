// The interactive loop: frogs on state machines cross a road, while the player drives along it.
#include <GL/freeglut.h>
#include <math.h>
#include <stdio.h>

#include "frogs/link.h"
#include "frogs/picture.h"

enum {
    FRAME_MILLISECONDS = 15,
    LONGEST_CATCH_UP = STEPS_PER_SECOND / 4 // After a longer hitch, the world just runs late.
};

// GLUT's callbacks take no context.
static road world;
static wits_link *studio; // NULL unless it was asked for.
static bool paused;
static bool visible = true;
static bool held[4]; // Left, up, right and down, in the order of GLUT's codes.
static int64_t steps_due;
static struct {
    int left, top;
    float pixels; // To a unit of the world.
} view = {0, 0, 1};

// The world moves in steps of one length, however fast or slowly frames are drawn.
static void update(int unused) {
    int64_t due = (int64_t)glutGet(GLUT_ELAPSED_TIME) * STEPS_PER_SECOND / 1000;
    world.throttle = held[2] - held[0];
    world.steering = held[1] - held[3];
    for (int i = 0; i < due - steps_due && i < LONGEST_CATCH_UP; i++) {
        if (wits_link_frame(studio) && !paused) {
            road_step(&world);
        }
    }
    steps_due = due;
    if (visible) {
        glutPostRedisplay();
    }
    glutTimerFunc(FRAME_MILLISECONDS, update, unused);
}

static void display(void) {
    glClearColor(0.1F, 0.14F, 0.19F, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    picture_draw(&world, view.pixels, paused);
    glutSwapBuffers();
}

// The world keeps its proportions, between bars if need be.
static void reshape(int width, int height) {
    view.pixels = fmaxf(fminf((float)width / WORLD_WIDTH, (float)height / WORLD_HEIGHT), 1);
    int used_width = (int)(view.pixels * WORLD_WIDTH);
    int used_height = (int)(view.pixels * WORLD_HEIGHT);
    view.left = (width - used_width) / 2;
    view.top = (height - used_height) / 2;
    glViewport(view.left, view.top, used_width, used_height);
}

static void visibility(int state) {
    visible = state == GLUT_VISIBLE;
}

static void keyboard(unsigned char key, int x, int y) {
    (void)x, (void)y;
    if (key == ' ' && !paused) {
        road_sound_horn(&world);
    } else if (key == 'p' || key == 'P') {
        paused = !paused;
    } else if (key == 'f' || key == 'F') {
        glutFullScreenToggle();
    } else if (key == '\x1B') {
        glutLeaveMainLoop();
    }
}

static void hold(int key, bool down) {
    if (key >= GLUT_KEY_LEFT && key <= GLUT_KEY_DOWN) {
        held[key - GLUT_KEY_LEFT] = down;
    }
}

static void arrow_down(int key, int x, int y) {
    (void)x, (void)y;
    hold(key, true);
}

static void arrow_up(int key, int x, int y) {
    (void)x, (void)y;
    hold(key, false);
}

static void mouse(int button, int state, int x, int y) {
    if (button == GLUT_LEFT_BUTTON && state == GLUT_DOWN) {
        road_add_frog(&world, (float)(x - view.left) / view.pixels,
                      WORLD_HEIGHT - (float)(y - view.top) / view.pixels);
    }
}

int main(int count, char **arguments) {
    glutInit(&count, arguments);
    bool linked = count == 2 && strcmp(arguments[1], "--studio") == 0;
    if (count > 1 && !linked) {
        fputs("Usage: example_frogs [--studio]\n", stderr);
        return 2;
    }
    bool opened = road_open(&world, FROGS_FOLDER, 1);
    if (opened && linked) {
        studio = road_link(&world, FROGS_FOLDER, false);
        opened = studio != NULL;
    }
    if (opened) {
        glutSetOption(GLUT_ACTION_ON_WINDOW_CLOSE, GLUT_ACTION_GLUTMAINLOOP_RETURNS);
        glutInitDisplayMode(GLUT_DOUBLE | GLUT_RGB | GLUT_MULTISAMPLE);
        glutInitWindowSize(30 * WORLD_WIDTH, 30 * WORLD_HEIGHT);
        glutCreateWindow("Frogs");
        glutIgnoreKeyRepeat(1);
        glutDisplayFunc(display);
        glutReshapeFunc(reshape);
        glutVisibilityFunc(visibility);
        glutKeyboardFunc(keyboard);
        glutSpecialFunc(arrow_down);
        glutSpecialUpFunc(arrow_up);
        glutMouseFunc(mouse);
        glutTimerFunc(0, update, 0);
        glutMainLoop();
        printf("%d crossed, %d squashed\n", world.crossed, world.squashed);
    }
    wits_link_destroy(studio);
    road_close(&world);
    return !opened;
}
