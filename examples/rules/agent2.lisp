; The functions of agent2.puml, which finds them by this file's name.
(defun within-n-units? (x1 y1 x2 y2 reach)
  (let ((gap (vec-length (vec- (vector x2 y2) (vector x1 y1)))))
    (if (> gap reach) 'no 'yes)))
