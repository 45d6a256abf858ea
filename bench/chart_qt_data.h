// The data of guard.scxml, for Qt's C++ data model. Its ECMAScript one is many times slower.
#ifndef BENCH_CHART_QT_DATA_H
#define BENCH_CHART_QT_DATA_H

#include <QScxmlCppDataModel>

class GuardData : public QScxmlCppDataModel {
    Q_SCXML_DATAMODEL
  public:
    double hp = 100;
    double dist = 500;
    double ammo = 6;
    double shots = 0;
    double deaths = 0;
};

#endif
