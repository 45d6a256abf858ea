; The functions of agent2.puml, which finds them by this file's name.
(defun within-n-units? (ax ay tx ty n)
  (if (<= (vec-length (vector (- ax tx) (- ay ty))) n)
      'yes
      'no))
