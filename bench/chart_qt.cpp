#include "chart_qt.h"

#include <QCoreApplication>
#include <QHash>

#include "chart_qt_data.h"
#include "guard.h"

struct qt_guard {
    int argument_count = 0;
    QCoreApplication application{argument_count, nullptr};
    GuardData data;
    Guard machine;
    QStringList events;
};

qt_guard *qt_guard_create(const char *const *events, size_t count) {
    qputenv("QT_NO_GLIB", "1"); // GLib would cost Qt a system call for each event.
    auto *guard = new qt_guard;
    for (size_t i = 0; i < count; i++) {
        guard->events.append(QString::fromUtf8(events[i]));
    }
    guard->machine.setDataModel(&guard->data);
    guard->machine.start();
    QCoreApplication::sendPostedEvents();
    return guard;
}

// This is Qt's quickest way to run a machine: it spares the event loop's system calls.
void qt_guard_play(qt_guard *guard, size_t batch) {
    size_t waiting = 0;
    for (const QString &event : guard->events) {
        guard->machine.submitEvent(event);
        if (++waiting == batch) {
            QCoreApplication::sendPostedEvents();
            waiting = 0;
        }
    }
    QCoreApplication::sendPostedEvents();
}

double qt_guard_number(const qt_guard *guard, const char *name) {
    const GuardData &data = guard->data;
    const QHash<QByteArray, double> numbers{{"hp", data.hp},
                                            {"dist", data.dist},
                                            {"ammo", data.ammo},
                                            {"shots", data.shots},
                                            {"deaths", data.deaths}};
    return numbers.value(name);
}

void qt_guard_destroy(qt_guard *guard) {
    delete guard;
}
