# Writes the simulated ratings and the expected fits that the tests read. Run it in this folder: Rscript expected.R
library(survival)
library(ordinal)
set.seed(5)
ratings <- expand.grid(prediction = c(0, 0.2, 0.55, 0.8, 1), participant = 1:40)[-c(3, 4, 5, 17, 60), ]
belief <- 0.1 + 0.95 * ratings$prediction + rnorm(40, sd = 0.18)[ratings$participant] + rnorm(nrow(ratings), sd = 0.2)
cut_to <- function(steps) round(pmin(pmax(belief, 0), 1) * steps)
ratings$of_6 <- cut_to(6)
ratings$of_100 <- cut_to(100)
write.csv(ratings, "ratings.csv", row.names = FALSE, quote = FALSE)

out <- NULL
keep <- function(steps, repeated, intercept, slope, sigma, participant_sd, log_likelihood)
  out <<- rbind(out, data.frame(steps, repeated, intercept, slope, sigma, participant_sd, log_likelihood))
for (steps in c(6, 100)) {
  k <- cut_to(steps)
  low <- ifelse(k == 0, NA, (k - 0.5) / steps)
  high <- ifelse(k == steps, NA, (k + 0.5) / steps)
  fit <- survreg(Surv(low, high, type = "interval2") ~ ratings$prediction, dist = "gaussian")
  keep(steps, FALSE, coef(fit)[1], coef(fit)[2], fit$scale, NA, fit$loglik[2])
}

# A probit model with equally spaced thresholds is the same model, in units of the noise's SD.
fit <- clmm(ordered(of_6) ~ prediction + (1 | participant), transform(ratings, participant = factor(participant)),
  link = "probit", threshold = "equidistant", nAGQ = 25)
sigma <- 1 / 6 / fit$alpha[2]
keep(6, TRUE, 0.5 / 6 - fit$alpha[1] * sigma, fit$beta * sigma, sigma, fit$ST[[1]][1] * sigma, fit$logLik)
write.csv(out, "expected.csv", row.names = FALSE, quote = FALSE)
